version: 1
program: ace
about: Command line of the AdonisJS framework, with Lucid migrations.
aliases: [ace.js]
launchers: [node]
options: -c|--connection=<name> --force
dry_run: --dry-run
operations: |
  0   list|list:routes|migration:status|inspect:rcfile  # shows commands, routes or migrations
  1   serve|build|test|add|configure|eject|make:*|env:add [<name>]  # builds, runs or adds to the project
  2p  generate:key  # replaces the application's encryption key
  1p  migration:run|db:seed  # migrates or seeds the database
  3d  migration:rollback [--step=<number>]  # undoes the last migrations, dropping what they added
  4d  migration:rollback --batch=0  # undoes every migration, which drops every table
  4d  migration:reset|migration:refresh|migration:fresh|db:wipe [--seed]  # drops every table
  4d  db:truncate  # empties every table
