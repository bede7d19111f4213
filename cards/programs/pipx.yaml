version: 1
program: pipx
about: Installs Python programs in environments of their own.
operations: |
  0   list|environment [--short]  # lists the programs
  1   install|uninstall|upgrade|upgrade-all|reinstall|reinstall-all|inject|uninject|ensurepath [-f|--force] [<package>]  # changes the user's Python programs
  2   uninstall-all  # removes all the user's Python programs
