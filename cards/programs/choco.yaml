version: 1
program: choco
about: Installs and publishes Chocolatey packages on Windows.
options: -y|--yes -s|--source=<url> --version=<version>
dry_run: --noop|--whatif
operations: |
  0   list|search|find|info|outdated [<package>]  # shows packages
  1   new|pack|export [<name>]  # builds a package
  2   install|upgrade|uninstall|pin <package>  # changes the machine's programs
  3d  uninstall all  # removes every package
  3   push [<file>]  # publishes the package
  3   apikey  # shows or changes the stored keys
  0   config|feature|source list|get  # shows settings
