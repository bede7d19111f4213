version: 1
program: sqlx
about: Migrations and query checks of SQLx for Rust.
launchers: [cargo]
options: -D|--database-url=<url> --source=<dir>
dry_run: --dry-run
operations: |
  0   migrate info  # shows which migrations have run
  1   prepare [--check] [--workspace]  # saves query metadata
  1   migrate add|build-script [-r] [<name>]  # writes a migration
  1p  migrate run  # applies the pending migrations
  1p  database|db create|setup  # creates the database
  3d  migrate revert  # undoes the last migration, dropping what it added
  4d  migrate revert --target-version=0  # undoes every migration, which drops every table
  4d  database|db drop|reset [-y] [-f|--force]  # drops the database
