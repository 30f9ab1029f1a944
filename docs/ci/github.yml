# Copy this to .github/workflows/retrylint.yml.
name: retrylint

on: pull_request

permissions:
  contents: read

jobs:
  retrylint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # the merge base must be in the clone
      - uses: actions/setup-go@v6
        with:
          go-version: stable # 1.27 or later, and no older than your code needs
      - uses: your-org/retrylint@main # your copy of the retrylint repository
        with:
          base: auto # fail only on findings that the pull request adds
