version: 1
program: pre-commit
about: Runs and installs Git hooks that check code.
aliases: [prek]
options: -c|--config=<file>
operations: |
  0   validate-config|validate-manifest|sample-config  # checks the configuration
  1   run|try-repo [-a|--all-files] [--files=<file>] [<name>]  # runs the project's checks
  1   install|install-hooks|uninstall|autoupdate|migrate-config|clean|gc  # sets up or updates the hooks
