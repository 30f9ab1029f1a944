# `golangci-lint custom` reads this and builds ./custom-gcl.
# In another repository, set path to your checkout of retrylint.
version: v2.16.0
plugins:
  - module: github.com/retrylint/retrylint
    import: github.com/retrylint/retrylint/plugin
    path: .
