version: 1
program: sqlc
about: Generates typed code from SQL queries.
options: -f|--file=<file>
operations: |
  0   compile|diff|vet|verify|version  # checks the queries
  1   generate|init  # writes code or configuration
  2   push|createdb  # uploads queries or creates a scratch database
