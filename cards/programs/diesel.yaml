version: 1
program: diesel
about: Migrations of the Diesel ORM for Rust.
options: --database-url=<url> --migration-dir=<dir> --config-file=<file>
operations: |
  0   print-schema|completions  # prints the schema
  0   migration list|pending  # shows which migrations have run
  1   migration generate <name>  # writes a migration
  1p  setup  # creates and migrates the database
  1p  migration|database run|setup  # applies the pending migrations
  3d  migration revert|redo [-n|--number=<number>]  # undoes migrations, dropping what they added
  4d  migration revert|redo -a|--all  # undoes every migration, which drops every table
  4d  database reset|drop  # drops the database
