- id: vulnagent
  name: VulnAgent-X
  description: Finds the vulnerabilities that a commit introduces.
  # -I keeps the scanned repository off Python's import path.
  entry: python -I -m vulnagent.cli.hook
  language: python
  # A flow crosses files, and deleting a file can open one.
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0
