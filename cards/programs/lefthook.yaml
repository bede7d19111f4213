version: 1
program: lefthook
about: Runs and installs Git hooks.
operations: |
  0   version|dump|validate  # shows the configuration
  1   install|uninstall|add [<name>]  # sets up the hooks
  1   run pre-commit|pre-push|commit-msg [--all-files]  # runs the project's checks
