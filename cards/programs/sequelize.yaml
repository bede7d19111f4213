version: 1
program: sequelize
about: Migrations and seeds of the Sequelize ORM.
aliases: [sequelize-cli]
options: --env=<env> --config=<file> --url=<url> --migrations-path=<dir>
operations: |
  0   db:migrate:status  # shows which migrations have run
  1   init|init:*|migration:generate|migration:create|model:generate|model:create|seed:generate|seed:create [--name=<name>]  # writes new files
  1p  db:create|db:migrate|db:migrate:schema:timestamps:add [--to=<name>]  # creates or migrates the database
  1p  db:seed|db:seed:all [--seed=<name>]  # adds the seed data
  3d  db:migrate:undo [--name=<name>]  # undoes a migration, dropping what it added
  4d  db:migrate:undo:all [--to=<name>]  # undoes every migration, which drops every table
  3d  db:seed:undo|db:seed:undo:all  # deletes the rows of seeded tables
  4d  db:drop  # drops the database
