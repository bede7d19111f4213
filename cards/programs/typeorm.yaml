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
  3d  migration:revert  # undoes the last migration, dropping what it added
  3d  schema:sync  # changes the tables to match the entities, dropping columns
  4d  schema:drop  # drops every table
