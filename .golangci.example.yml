# Copy this to .golangci.yml, or merge it into yours. It needs a golangci-lint built with the plugin:
# see docs/golangci-lint.md.
version: "2"

linters:
  enable:
    - retrylint
  settings:
    custom:
      retrylint:
        type: module
        description: Finds retry and deadline mistakes.
        # The keys of .retrylint.yml, which the plugin does not read. These values are the defaults.
        settings:
          strict: false
          tests: false
          disable: []
          # key-headers: [X-Dedup-Key]
          # retry-helpers:
          #   - {func: example.com/app/retry.Do, attempts: 3, jitter: true}

# By default golangci-lint shows one issue a line, 3 with the same text and 50 for a linter.
issues:
  uniq-by-line: false
  max-same-issues: 0
  max-issues-per-linter: 0
