version: 1
program: multipass
about: Runs local Ubuntu virtual machines.
options: --format=<name>
operations: |
  0   list|ls|info|find|version|networks|get [<name>]  # shows machines
  1   launch|start|stop|restart|suspend|mount|umount|transfer|snapshot|recover|set|clone [<name>]  # starts, stops or uses a machine
  2   delete [--all] [<name>]  # marks a machine as deleted
  3d  delete -p|--purge [--all] [<name>]  # deletes a machine for good
  3d  purge|restore [<name>]  # erases deleted machines, or reverts to a snapshot
