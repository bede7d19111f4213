version: 1
program: sqlite3
about: Shell of the SQLite database.
options: -header -csv -json -column -line -box -batch -bail
operations: |
  0   <file> .tables|.schema*|.dump*|.indexes*|.databases|.dbinfo  # shows the database
  1   <file> .backup*|.save*|.import*|.clone*  # copies or loads data
  3d  <file> .restore*  # replaces the database with a backup
  0   -readonly <file>  # opens a database file for reading
