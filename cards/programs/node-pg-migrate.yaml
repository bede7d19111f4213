version: 1
program: node-pg-migrate
about: PostgreSQL migrations for Node.js.
options: -m|--migrations-dir=<dir> -d|--database-url-var=<name> -f|--config-file=<file> --envPath=<file>
dry_run: --dry-run
operations: |
  1   create <name>  # writes a migration file
  1p  up [<number>]  # applies the pending migrations
  3d  down|redo [<number>]  # undoes migrations, dropping what they added
