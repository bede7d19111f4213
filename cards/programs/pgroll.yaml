version: 1
program: pgroll
about: Reversible PostgreSQL migrations without downtime.
options: --postgres-url=<url> --schema=<name>
operations: |
  0   status|latest|validate|analyze  # shows the state of the migrations
  1   create|pull|convert|update [<dir>]  # writes migration files
  1p  init|start|migrate|baseline [<file>]  # starts migrations
  2p  complete  # finishes a migration, and removes the old schema version
  3d  rollback  # undoes the running migration, dropping what it added
