version: 1
program: limactl
about: Runs local Linux virtual machines with Lima.
options: --log-level=<name> --tty
operations: |
  0   list|ls|info|validate|show-ssh [<name>]  # shows the machines
  1   create|start|stop|restart|copy|cp|edit|prune|protect [<name>]  # creates, starts, stops or uses a machine
  3d  delete|rm|remove|factory-reset [-f] [<name>]  # erases a machine and its disk
  1   disk|snapshot create|list|ls [<name>]  # creates or lists disks and snapshots
  3d  disk|snapshot delete|apply <name>  # deletes a disk or snapshot, or reverts to one
