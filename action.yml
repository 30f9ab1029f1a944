name: retrylint
description: Finds retry and deadline mistakes in Go code. On a pull request it fails only on findings that are new.

inputs:
  packages:
    description: Package patterns, separated by white space. By default, every package of every module.
    default: ""
  working-directory:
    description: The folder to run in. Other paths are relative to it.
    default: .
  base:
    description: >-
      Fail only on findings that are absent at the merge base with this revision. "auto" is the pull request's
      target branch, unless a baseline is given. With an empty string every finding counts.
    default: auto
  baseline:
    description: Fail only on findings that this baseline file does not list.
    default: ""
  flags:
    description: Further flags, separated by white space, such as "-test -tags=integration".
    default: ""
  sarif-file:
    description: Also write the findings to this file as SARIF.
    default: ""

runs:
  using: composite
  steps:
    - name: Run retrylint
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/run.sh"
      env:
        INPUT_PACKAGES: ${{ inputs.packages }}
        INPUT_WORKING_DIRECTORY: ${{ inputs.working-directory }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_FLAGS: ${{ inputs.flags }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
