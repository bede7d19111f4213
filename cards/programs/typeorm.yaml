version: 1
program: typeorm
about: Migrations and schema commands of TypeORM.
aliases: [typeorm-ts-node-commonjs, typeorm-ts-node-esm]
options: -d|--dataSource=<file>
operations: |
  0   migration:show|schema:log|version  # shows the state of the schema
  1   init|entity:create|subscriber:create|migration:create|migration:generate [<file>]  # writes new files
  1p  migration:run [-f|--fake]  # applies the pending migrations
  1   cache:clear  # empties the query cache
  2p  query <text>  # runs a statement on the database
  3d  migration:revert  # undoes the last migration, dropping what it added
  3d  schema:sync  # changes the tables to match the entities, dropping columns
  4d  schema:drop  # drops every table
  4d  query drop*|truncate*  # runs a statement that drops or empties a table or database
  3d  query delete*|alter*drop*  # runs a statement that deletes rows or a column
  2p  query insert*|update*|create*|alter*  # runs a statement that changes the database
  0   query select*|show*|describe*  # runs a query that reads
