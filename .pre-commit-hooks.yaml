# File names are not passed, because a finding can depend on any package of the module.
- id: retrylint
  name: retrylint
  description: Finds retry and deadline mistakes in Go code.
  entry: retrylint
  language: golang
  files: (\.go|(^|/)go\.(mod|work)|(^|/)\.retrylint\.ya?ml)$
  pass_filenames: false
