version: 1
program: hasura
about: Migrations and metadata of the Hasura GraphQL engine.
options: --endpoint=<url> --admin-secret=<name> --project=<dir> --database-name=<name> --envfile=<file> --all-databases
dry_run: --dry-run
operations: |
  0   migrate|metadata status|diff  # shows what differs from the server
  1   init|console|version|actions [<name>]  # writes project files or opens the console
  1   migrate|metadata|seed create|squash|export [<name>]  # writes project files
  1p  migrate|seed|metadata apply|reload  # applies migrations, seeds or metadata
  2p  deploy  # applies migrations and metadata
  3d  migrate apply --down|--goto=<number>  # undoes migrations, dropping what they added
  3d  migrate apply --type=down  # undoes a migration, dropping what it added
  4d  migrate apply --down=all  # undoes every migration, which drops every table
  3d  migrate delete [--all] [--force]  # deletes migrations and their record on the server
  3d  metadata clear|reset  # deletes all the server's metadata and permissions
