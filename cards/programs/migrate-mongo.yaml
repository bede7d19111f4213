version: 1
program: migrate-mongo
about: MongoDB migrations for Node.js.
options: -f|--file=<file>
operations: |
  0   status  # shows which migrations have run
  1   init|create [<name>]  # writes new files
  1p  up  # applies the pending migrations
  3d  down [-b|--block]  # undoes the last migration
