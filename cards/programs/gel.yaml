version: 1
program: gel
about: Command line of the Gel database, once called EdgeDB.
aliases: [edgedb]
options: -I|--instance=<name> -b|--branch=<branch> --dsn=<url> --non-interactive
operations: |
  0   list|describe|info|analyze [<name>]  # shows the schema
  0   instance|branch|migration|project list|status|log|logs|info|current  # shows the state
  1   init|dump|ui|watch [<file>]  # writes files or runs a local tool
  1   migration|branch|instance|project create|init|switch|edit|start [<name>]  # creates a migration, branch or instance
  1p  migrate  # applies the pending migrations
  1p  migration apply  # applies the pending migrations
  2p  restore|configure <text>  # loads a dump or changes a setting
  2p  instance stop|restart|upgrade  # interrupts the instance
  3   instance credentials|reset-password  # shows or changes the password
  4d  branch|database drop|wipe [<name>]  # deletes all the data of a branch
  4d  instance destroy [--force]  # deletes the instance and its data
