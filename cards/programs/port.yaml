version: 1
program: port
about: Installs packages with MacPorts.
dry_run: -y
operations: |
  0   search|info|installed|outdated|list|deps|contents|variants [<package>]  # shows packages
  2   install|uninstall|upgrade|selfupdate|sync|activate|deactivate|clean|reclaim|load|unload [<package>]  # changes the machine's packages
  3d  uninstall installed|all  # removes every package
