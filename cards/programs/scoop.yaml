version: 1
program: scoop
about: Installs Windows programs for the user.
operations: |
  0   list|search|info|status|which|prefix|checkup [<package>]  # shows programs
  1   cache|cleanup [<name>]  # tidies downloads and old versions
  2   install|update|uninstall|reset|hold|unhold|bucket [<package>]  # changes the user's programs
  3d  uninstall -p|--purge <package>  # removes a program with its data
