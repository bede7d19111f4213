version: 1
program: duckdb
about: Shell of the DuckDB analytical database.
options: -csv -json -markdown -init=<file>
operations: |
  1   [-ui] [<file>]  # opens a database file
  0   -readonly <file>  # opens a database file for reading
