version: 1
program: rails
about: Command line and Rake tasks of Ruby on Rails, with Active Record migrations.
aliases: [rake]
launchers: [ruby]
options: -e|--environment=<env> --trace
several: true
dry_run: -n|--dry-run
operations: |
  0   routes|about|stats|notes|middleware|initializers|version|time:zones|zeitwerk:check|db:version|db:migrate:status|db:migrate:status:*  # inspects the project
  0   -T|--tasks  # lists the tasks
  1   new|generate|g|destroy|d|plugin|app:*|*:install|*:install:* [<name>]  # writes or removes generated files
  1   server|s [-p|--port=<number>] [-b|--binding=<host>]  # runs the application
  1   test|t|test:*|spec|spec:*|rubocop|build|install|compile|clean|clobber|default [<file>]  # builds or tests the project
  1   assets:*|tmp:*|log:clear|dev:cache|restart|secret|db:schema:dump|db:structure:dump|db:schema:cache:*|db:encryption:init|db:system:change|credentials:edit  # writes or clears project files
  1p  db:create|db:create:*|db:migrate|db:migrate:up|db:migrate:primary|db:prepare|db:seed|db:environment:set  # creates, migrates or seeds the database
  1p  db:test:prepare|db:test:load_schema  # rebuilds the disposable database that tests use
  3d  db:rollback|db:rollback:*|db:migrate:down|db:migrate:down:*|db:migrate:redo|db:migrate:redo:*  # undoes migrations, dropping what they added
  4d  db:migrate VERSION=0  # undoes every migration, which drops every table
  3d  db:fixtures:load  # replaces tables' rows with the fixtures
  4d  db:drop|db:drop:*|db:purge|db:purge:*  # drops the database
  4d  db:reset|db:reset:*|db:migrate:reset|db:setup|db:schema:load|db:schema:load:*|db:structure:load  # drops every table, and creates them empty
  4d  db:truncate_all|db:seed:replant  # empties every table
  3   credentials:show|credentials:fetch|secrets:show|encrypted:show [<file>]  # shows the decrypted credentials
  3d  jobs:clear  # deletes every queued job
  3   release  # publishes the gem
  4d  db:migrate <pair> VERSION=0  # undoes every migration, which drops every table
  1     # runs the default task, which is usually the tests
  0   -D|--describe|-P|--prereqs [<name>]  # describes tasks
  4d  db:seed_fu:reset|db:nuke|db:wipe|db:truncate|db:recreate|db:rebuild|parallel:drop  # drops the database or its data
  3d  active_storage:purge*|sidekiq:clear*|resque:clear*  # deletes stored files or queued jobs
  1   generate|g migration|model|scaffold|resource|controller <name> [<text>]  # writes new source files
