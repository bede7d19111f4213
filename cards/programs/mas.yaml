version: 1
program: mas
about: Installs and updates Mac App Store apps.
operations: |
  0   list|search|info|outdated|account|version|config [<name>]  # lists apps
  2   install|upgrade|lucky|purchase|get [<id>]  # installs or updates apps
  2   uninstall <id>  # removes an app
  1   open|home|vendor|reset|signout [<id>]  # opens or resets the store
