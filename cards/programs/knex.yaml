version: 1
program: knex
about: Migrations and seeds of the Knex query builder.
options: --env=<env> --knexfile=<file> --cwd=<dir> --client=<name> --connection=<url>
operations: |
  0   migrate:list|migrate:status|migrate:currentVersion  # shows which migrations have run
  1   init|migrate:make|seed:make [<name>]  # writes a new file
  1p  migrate:latest|migrate:up [<name>]  # applies pending migrations
  1p  seed:run [--specific=<file>]  # runs the seed files, which often empty their tables first
  2p  migrate:unlock  # releases the migration lock
  3d  migrate:rollback|migrate:down [<name>]  # undoes the last migrations, dropping what they added
  4d  migrate:rollback --all  # undoes every migration, which drops every table
