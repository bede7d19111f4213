version: 1
program: jsr
about: Installs and publishes JSR packages.
dry_run: --dry-run
operations: |
  0   info|show|view <package>  # shows a package
  1   add|install|i|remove|uninstall <package>  # changes the project's dependencies
  3   publish [--allow-dirty]  # publishes the package
