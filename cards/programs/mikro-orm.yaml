version: 1
program: mikro-orm
about: Migrations, schema and seeds of MikroORM.
aliases: [mikro-orm-esm]
options: --config=<file> --context=<name>
operations: |
  0   debug|migration:list|migration:pending|migration:check  # shows the state of the schema
  0   schema:create|schema:update|schema:drop -d|--dump  # prints the SQL without running it
  1   migration:create|seeder:create|generate-entities|cache:clear|cache:generate [<name>]  # writes project files
  1p  migration:up|seeder:run|database:create|schema:create [--run]  # creates, migrates or seeds the database
  2p  database:import <file>  # runs a SQL file on the database
  3d  schema:update -r|--run  # changes the tables to match the entities, dropping columns
  1p  schema:update -r|--run --safe  # changes the tables without dropping anything
  3d  migration:down  # undoes the last migration, dropping what it added
  4d  migration:down -t|--to=0  # undoes every migration, which drops every table
  4d  migration:fresh [--seed]  # drops every table, and migrates again
  4d  schema:drop|schema:fresh -r|--run [--drop-db]  # drops every table
