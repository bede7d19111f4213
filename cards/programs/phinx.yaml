version: 1
program: phinx
about: Phinx database migrations for PHP.
launchers: [php]
options: -e|--environment=<env> -c|--configuration=<file>
dry_run: --dry-run
operations: |
  0   status|test|list  # shows the state of the migrations
  1   init|create|seed:create [<name>]  # writes a new file
  1p  migrate|seed:run|breakpoint [-t|--target=<version>]  # migrates or seeds the database
  3d  rollback [-t|--target=<version>]  # undoes migrations, dropping what they added
  4d  rollback -t|--target=0  # undoes every migration, which drops every table
