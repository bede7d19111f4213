version: 1
program: prisma
about: Schema, migration and client tool of the Prisma ORM for Node.js.
options: --schema=<file> --config=<file> --no-hints
operations: |
  0   version|validate|debug  # checks the schema or shows versions
  1   init|generate|format|studio|dev|mcp  # writes project files or starts a local tool
  0   migrate status|diff [--script]  # shows the state of the migrations
  1p  migrate dev [-n|--name=<name>] [--create-only] [--skip-seed]  # writes a migration and applies it
  1p  migrate deploy  # applies the pending migrations
  2p  migrate resolve [--applied=<name>] [--rolled-back=<name>]  # changes the record of which migrations have run
  4d  migrate reset [-f|--force] [--skip-seed]  # drops every table, and applies the migrations again
  1   db pull [--force] [--print]  # writes the schema file from the database
  1p  db push [--skip-generate]  # changes the tables to match the schema, if no data is lost
  3d  db push --accept-data-loss  # changes the tables to match the schema, dropping columns
  4d  db push --force-reset [--accept-data-loss]  # drops every table, and creates them again
  1p  db seed  # adds the seed data
  2ap db execute [--file=<file>] [--stdin] [--url=<url>]  # runs a SQL script on the database
  4d  migrate diff --shadow-database-url=*prod*  # erases the database that it is given as a shadow
