version: 1
program: snap
about: Installs and manages snap packages.
operations: |
  0   list|find|info|services|logs|changes|connections|version|saved|get [<package>]  # shows snaps
  2   install|refresh|revert|enable|disable|connect|disconnect|save [--classic] [--channel=<name>] [<package>]  # changes the machine's snaps
  2p  start|stop|restart|set|remove <package>  # stops, changes or removes a snap
  3d  remove --purge <package>  # removes a snap with its data and keeps no snapshot
  3d  forget|restore <id>  # deletes a snapshot or overwrites data with one
