version: 1
program: dotnet ef
about: Migrations of Entity Framework Core for .NET.
aliases: [dotnet-ef]
options: -p|--project=<dir> -s|--startup-project=<dir> -c|--context=<name> --connection=<text> --no-build
dry_run: --dry-run
operations: |
  0   migrations|dbcontext list|info|has-pending-model-changes  # shows migrations or contexts
  1   migrations|dbcontext add|remove|script|bundle|scaffold|optimize [<name>]  # writes or removes project files
  3d  migrations remove -f|--force  # undoes the last migration in the database, and removes it
  1p  database update  # applies the pending migrations
  4d  database update 0  # undoes every migration, which drops every table
  4d  database drop [-f|--force]  # drops the database
  2ap database update <name>  # moves the database to a migration, which undoes the later ones
