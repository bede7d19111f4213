version: 1
program: soda
about: Migrations of Pop and Buffalo for Go, and Soda's data quality scans.
options: -e|--env=<env> -c|--config=<file>
operations: |
  0   scan|test-connection|version [<file>]  # checks the data
  0   migrate status  # shows which migrations have run
  1   generate|g|fix [<name>]  # writes project files
  1p  create [-a|--all]  # creates the database
  1px migrate [up]  # applies the pending migrations
  3d  migrate down [-s|--step=<number>]  # undoes migrations, dropping what they added
  4d  migrate reset  # undoes every migration, which drops every table
  4d  drop|reset [-a|--all]  # drops the database
