#!/usr/bin/env bash
# The script of action.yml. It builds retrylint from the action's own files, so the two always match.
set -euo pipefail
# Lists are split at white space below, and must not be taken for file patterns.
set -o noglob

readonly retrylint=$RUNNER_TEMP/retrylint.exe
declare -a flags=() packages=()
declare -i status=0
declare base=$INPUT_BASE

# The job's Go settings are meant for the code under test.
GOOS='' GOARCH='' GOFLAGS='' GOWORK=off go -C "$GITHUB_ACTION_PATH" build -buildvcs=false -o "$retrylint" ./cmd/retrylint

# shellcheck disable=SC2206 # splitting is the point
flags=($INPUT_FLAGS) packages=($INPUT_PACKAGES)
if [[ $base == auto ]]; then
  base=''
  [[ -n $INPUT_BASELINE || -z ${GITHUB_BASE_REF:-} ]] || base=origin/$GITHUB_BASE_REF
fi
[[ -z $base ]] || flags+=("-base=$base")
[[ -z $INPUT_BASELINE ]] || flags+=("-baseline=$INPUT_BASELINE")

# The macOS runners have bash 3.2, where expanding an empty array is an error under -u.
run() {
  "$retrylint" ${flags[@]+"${flags[@]}"} "-format=$1" ${packages[@]+"${packages[@]}"}
}

cd -- "$INPUT_WORKING_DIRECTORY"
run github || status=$?
# After an error, a report would close the alerts of the code that was not analysed.
if [[ -n $INPUT_SARIF_FILE ]] && ((status == 0 || status == 3)); then
  run sarif >"$INPUT_SARIF_FILE" || status=$?
fi
exit "$status"
