version: "2"

linters:
  default: standard
  enable:
    - copyloopvar
    - errorlint
    - gocritic
    - misspell
    - nolintlint
    - revive
    - testifylint
    - unconvert
    - unparam
    - usestdlibvars
    - wastedassign
  settings:
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets:
      # Errors from Close, Flush and printing.
      - std-error-handling

formatters:
  enable:
    - gofmt

issues:
  uniq-by-line: false
  max-same-issues: 0
  max-issues-per-linter: 0
