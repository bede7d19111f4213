version: 1
program: flatpak
about: Installs and manages Flatpak apps.
options: -y|--assumeyes --user --system
operations: |
  0   list|search|info|remotes|remote-ls|history|ps [<package>]  # shows apps
  2   install|update|uninstall|remove|repair|remote-add|remote-delete|override|kill [--unused] [<package>]  # changes the machine's apps
  3d  uninstall|remove --delete-data|--all [<package>]  # removes apps with their data, or all of them
