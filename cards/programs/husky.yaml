version: 1
program: husky
about: Installs Git hooks for a Node project.
operations: |
  1   init|install|uninstall|add|set [<file>]  # sets up the hooks
  1     # sets up the hooks
