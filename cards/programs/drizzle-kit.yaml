version: 1
program: drizzle-kit
about: Schema and migration tool of the Drizzle ORM.
options: --config=<file> --dialect=<name> --schema=<file> --out=<dir> --url=<url> --verbose
operations: |
  0   check|check:*|export  # checks the migrations or prints the schema
  1   generate|generate:*|pull|introspect|introspect:*|up|up:*|studio [--name=<name>]  # writes migration files or opens the data browser
  1   drop  # removes a migration file
  1p  migrate  # applies the pending migrations
  1p  push|push:* [--strict]  # changes the tables to match the schema
  3d  push|push:* --force  # changes the tables to match the schema, accepting the loss of data
