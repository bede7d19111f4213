version: 1
program: sql-migrate
about: SQL migrations for Go.
options: -env=<env> -config=<file> -limit=<number>
dry_run: -dryrun
operations: |
  0   status  # shows which migrations have run
  1   new <name>  # writes a migration
  1p  up|skip  # applies or skips pending migrations
  3d  down|redo  # undoes migrations, dropping what they added
  4d  down -limit=0  # undoes every migration, which drops every table
