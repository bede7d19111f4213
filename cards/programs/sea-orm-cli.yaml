version: 1
program: sea-orm-cli
about: Migrations and entity generator of SeaORM for Rust.
aliases: [sea]
options: -u|--database-url=<url> -d|--migration-dir=<dir>
operations: |
  0   migrate status  # shows which migrations have run
  1   generate entity [-o=<dir>]  # writes entity files
  1   migrate init|generate [<name>]  # writes migration files
  1px migrate [up]  # applies the pending migrations
  3d  migrate down [-n=<number>]  # undoes migrations, dropping what they added
  4d  migrate fresh|refresh|reset  # drops every table
