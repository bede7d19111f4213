version: 1
program: kysely
about: Migrations and seeds of the Kysely query builder.
aliases: [kysely-ctl]
options: -e|--environment=<env> --cwd=<dir> -c|--config=<file>
operations: |
  0   migrate:list|seed:list  # lists migrations or seeds
  0   migrate|seed list  # lists migrations or seeds
  1   init|migrate:make|seed:make [<name>]  # writes a new file
  1   migrate|seed make <name>  # writes a new file
  1p  migrate:latest|migrate:up|seed:run  # migrates or seeds the database
  1p  migrate|seed latest|up|run  # migrates or seeds the database
  3d  migrate:down|migrate:rollback  # undoes migrations, dropping what they added
  3d  migrate down|rollback  # undoes migrations, dropping what they added
  4d  migrate:rollback -A|--all  # undoes every migration, which drops every table
  4d  migrate rollback -A|--all  # undoes every migration, which drops every table
