version: 1
program: db-migrate
about: Database migrations for Node.js.
options: -e|--env=<env> --config=<file> -m|--migrations-dir=<dir> -c|--count=<number>
operations: |
  0   check  # shows the pending migrations
  1   create [--sql-file] <name>  # writes a migration file
  1p  up|db:create [<name>]  # creates or migrates the database
  3d  down|sync [<name>]  # undoes migrations, dropping what they added
  4d  reset  # undoes every migration, which drops every table
  4d  db:drop <name>  # drops the database
  0   up|down|reset --dry-run  # prints the SQL without running it
