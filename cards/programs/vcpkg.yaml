version: 1
program: vcpkg
about: Installs C and C++ libraries.
options: --triplet=<name>
dry_run: --dry-run
operations: |
  0   list|search|version|depend-info|update [<package>]  # shows libraries
  1   install|remove|upgrade|new|add|export|integrate|x-update-baseline [<package>]  # changes the installed libraries
