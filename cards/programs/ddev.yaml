version: 1
program: ddev
about: Runs PHP projects and their databases in local containers.
options: -y|--yes
operations: |
  0   describe|list|logs|status|version|launch [<name>]  # shows the projects
  1   config|start|stop|restart|poweroff|export-db|snapshot|xdebug|add-on|get [<name>]  # starts, stops or sets up the project
  3d  snapshot restore [<name>]  # replaces the database with a snapshot
  3d  snapshot --cleanup  # deletes the database's snapshots
  4d  import-db|pull [--file=<file>] [<name>]  # replaces the project's database
  4d  push <name>  # replaces the hosted site's database and files
  4d  delete [-O|--omit-snapshot] [<name>]  # deletes the project's database
  4d  stop -R|--remove-data [<name>]  # stops the project, and deletes its database
  3   share  # opens the project to the internet
