version: 1
program: colima
about: Runs a local virtual machine for containers.
options: -p|--profile=<name>
operations: |
  0   status|list|ls|version|ssh-config [<name>]  # shows the machines
  1   start|stop|restart|update|prune [--cpu=<number>] [--memory=<number>] [<name>]  # starts, stops or enters the machine
  3d  delete [-f|--force] [--data] [<name>]  # deletes the machine with its containers
  1   kubernetes start|stop  # starts or stops the local cluster
  3d  kubernetes reset|delete  # erases the local cluster
