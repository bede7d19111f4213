version: 1
program: gh-ost
about: Online schema changes for MySQL.
options: --host=<host> --user=<user> --database=<name> --table=<name> --alter=<text> --allow-on-master
operations: |
  0     # checks a change without making it
  2ap --execute  # rebuilds a table with a new definition
  3d  --execute --ok-to-drop-table|--initially-drop-old-table  # rebuilds a table, and drops the old copy
