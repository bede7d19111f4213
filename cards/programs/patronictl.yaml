version: 1
program: patronictl
about: Controls highly available PostgreSQL clusters.
options: -c|--config-file=<file> --force
operations: |
  0   list|topology|history|show-config|version|dsn [<name>]  # shows the cluster's state
  2p  reload|pause|resume|flush|edit-config [<name>]  # changes the cluster's settings
  3   restart|switchover [--candidate=<name>] [<name>]  # interrupts the database's connections
  3d  failover [--candidate=<name>] [<name>]  # forces a new primary, which can lose writes
  3d  reinit <name>  # erases a replica's data, and copies it again
  4d  remove <name>  # erases the cluster's state
