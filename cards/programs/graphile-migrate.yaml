version: 1
program: graphile-migrate
about: Roll-forward PostgreSQL migrations.
options: -c|--config=<file>
operations: |
  0   status|compile  # shows the state of the migrations
  1   init|commit|uncommit  # writes migration files
  1p  migrate|watch [--once]  # applies the pending migrations
  2p  run [<file>]  # runs a SQL file on the database
  4d  reset [--erase]  # drops the database, and migrates again
