version: 1
program: flask
about: Command line of the Flask web framework and Flask-Migrate.
options: -A|--app=<name> -e|--env-file=<file> --debug -d|--directory=<dir>
dry_run: --sql
operations: |
  0   routes  # lists the routes
  1   run [-p|--port=<number>] [--host=<host>]  # runs the application locally
  0   db current|history|heads|branches|show|check|list-templates  # shows the state of the migrations
  1   db init|migrate|revision|merge|edit [-m|--message=<text>]  # writes migration files
  1p  db upgrade [<id>]  # applies the pending migrations
  2p  db stamp <id>  # changes the record of which migrations have run
  3d  db downgrade [<id>]  # undoes migrations, dropping what they added
  4d  db downgrade base  # undoes every migration, which drops every table
  4d  drop-db|drop_db|db-drop|reset-db|reset_db|init-db  # drops every table, as a command of this name usually does
  4d  db drop|reset|drop-all|drop_all  # drops every table
  1p  seed|seed-*  # adds the seed data
