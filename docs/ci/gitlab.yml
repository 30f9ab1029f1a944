# Merge this into .gitlab-ci.yml.
retrylint:
  image: golang:1.27
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0" # the merge base must be in the clone
    RETRYLINT_REPOSITORY: https://gitlab.example.com/your-group/retrylint.git # your copy of retrylint
  script:
    - git clone --depth 1 "$RETRYLINT_REPOSITORY" /tmp/retrylint
    - go -C /tmp/retrylint install ./cmd/retrylint
    - retrylint -base "$CI_MERGE_REQUEST_DIFF_BASE_SHA"
  after_script:
    # Runs after a failure too, and takes its answers from the first run's cache.
    - retrylint -base "$CI_MERGE_REQUEST_DIFF_BASE_SHA" -format gitlab > gl-code-quality-report.json
  artifacts:
    when: always
    reports:
      codequality: gl-code-quality-report.json
