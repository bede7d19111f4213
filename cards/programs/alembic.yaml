version: 1
program: alembic
about: Database migrations for SQLAlchemy.
options: -c|--config=<file> -n|--name=<name> -x=<pair>
dry_run: --sql
checked: "1.20.1"
operations: |
  0   current|history|heads|branches|show|check|list_templates [-v|--verbose] [<id>]  # shows the state of the migrations
  1   init|revision|merge|edit [--autogenerate] [-m|--message=<text>] [<name>]  # writes migration files
  1p  upgrade head|heads  # applies the pending migrations
  1p  upgrade <id>  # applies migrations
  1p  ensure_version  # creates the version table
  2p  stamp [--purge] <id>  # changes the record of which migrations have run
  3d  downgrade [<id>]  # undoes migrations, dropping what they added
  4d  downgrade base|*@base  # undoes every migration, which drops every table
  0   upgrade|downgrade --sql [-1] [<id>]  # prints the SQL and runs none of it
