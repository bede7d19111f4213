version: 1
program: dbmate
about: Plain SQL migrations for several databases.
options: -u|--url=<url> -e|--env=<name> --env-file=<file> -d|--migrations-dir=<dir> --no-dump-schema --wait
operations: |
  0   status|wait  # shows the state of the database
  1   new|n|dump [<name>]  # writes a migration or the schema
  1p  up|migrate|create|load  # creates or migrates the database
  3d  down|rollback  # undoes the last migration, dropping what it added
  4d  drop  # drops the database
