version: 1
program: duckdb
about: Shell of the DuckDB analytical database.
options: -csv -json -markdown -init=<file>
operations: |
  0   -readonly <file>  # opens a database file for reading
  1x  -ui  # opens the browser interface
