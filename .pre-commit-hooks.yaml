# Both hooks check the whole repository on every commit: any file may be imported, and pre-commit never passes the
# name of one that is deleted.
- id: agentreads
  name: agentreads
  description: Report what coding agents will not read of AGENTS.md, CLAUDE.md, GEMINI.md and SKILL.md.
  entry: agentreads check
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"

- id: agentreads-fix
  name: agentreads --fix
  description: Apply the safe fixes, and report what is left.
  entry: agentreads check --fix
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"
