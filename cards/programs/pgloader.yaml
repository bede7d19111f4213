version: 1
program: pgloader
about: Loads files and other databases into PostgreSQL.
options: --with=<text> -v|--verbose
dry_run: --dry-run
operations: |
  2p  <file>  # loads data into a database
  3d  mysql:*|sqlite:*|mssql:* <url>  # copies a database, dropping the destination's tables of the same names
  4d  --with=truncate <file>  # empties the tables, and loads data
