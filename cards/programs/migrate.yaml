version: 1
program: migrate
about: The golang-migrate tool for SQL migrations.
options: -path|--path=<dir> -database|--database=<url> -source|--source=<url> -verbose
operations: |
  0   version  # shows the schema's version
  1   create [-ext=<name>] [-dir=<dir>] [-seq] <name>  # writes migration files
  1p  up [<number>]  # applies the pending migrations
  2p  force <version>  # changes the record of which migrations have run
  3d  goto <version>  # moves the schema to a version, which may drop tables
  3d  down <number>  # undoes migrations, dropping what they added
  4d  down [-all]  # undoes every migration, which drops every table
  4d  drop [-f]  # drops every table
