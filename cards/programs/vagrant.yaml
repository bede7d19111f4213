version: 1
program: vagrant
about: Creates and runs development virtual machines.
options: --provider=<name> --machine-readable
operations: |
  0   status|global-status|validate|version|ssh-config|port [<name>]  # shows the machines
  0   box|plugin|snapshot list|outdated  # lists boxes, plugins or snapshots
  1   init|up|halt|suspend|resume|reload|provision|rsync|package|upload [<name>]  # starts, stops or uses a machine
  1   box|plugin|snapshot add|update|install|uninstall|remove|prune|save|push [<name>]  # manages boxes and plugins, or takes a snapshot
  3d  snapshot restore|pop|delete [<name>]  # reverts to or deletes a snapshot
  3d  destroy [-f|--force] [<name>]  # deletes the machine and its disk
  3   cloud publish <name>  # publishes a box
