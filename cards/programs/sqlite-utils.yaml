version: 1
program: sqlite-utils
about: Reads and changes SQLite databases.
options: --csv --nl --pk=<name>
checked: "4.4"
operations: |
  0   tables|views|rows|schema|indexes|triggers|search|dump|analyze-tables|memory|plugins [<file>]  # shows the database
  1   insert|upsert|bulk|insert-files|create-*|add-*|enable-*|disable-*|populate-fts|rebuild-fts|index-foreign-keys|vacuum|optimize|analyze|duplicate|rename-table|extract|transform|convert|drop-view <file> [<name>]  # changes a database file
  4d  insert --truncate <file> <name>  # empties the table, and loads rows
  3d  transform --drop=<name> <file> <name>  # drops a column
  3d  create-table --replace <file> <name>  # replaces a table with an empty one
  4d  drop-table <file> <name>  # drops a table
  1   drop-index|reset-counts|migrate|install|uninstall <file>  # changes a database file or the plugins
