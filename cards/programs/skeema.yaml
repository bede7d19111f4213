version: 1
program: skeema
about: Declarative schema management for MySQL and MariaDB.
dry_run: --dry-run
operations: |
  0   diff|version [--allow-unsafe] [<env>]  # shows what would change
  1   init|pull|lint|format|add-environment [<env>]  # writes the schema files
  2p  push <env>  # changes the tables, if no data is lost
  3   push  # changes the tables of production, which is the default
  3d  push --allow-unsafe [<env>]  # changes the tables, dropping columns and tables
