version: 1
program: artisan
about: Command line of the Laravel PHP framework, with migrations, queues and caches.
launchers: [php, sail]
options: --env=<env> --database=<name> -n|--no-interaction --force -q|--quiet
dry_run: --pretend
operations: |
  0   list|help|about|env|inspire|*:list|migrate:status|db:show|db:table|db:monitor|model:show|queue:failed|queue:monitor|horizon:status|pail [<name>]  # inspects the application
  1   make:*|install:*|*:install|*:publish|*:table|storage:link|storage:unlink|package:discover|event:generate|ide-helper:*|schema:dump|env:encrypt [<name>]  # writes project files
  1   serve|test|dusk|octane:start|reverb:start [--filter=<name>] [--parallel]  # runs the application or its tests
  1p  optimize|optimize:clear|clear-compiled|*:cache|config:clear|route:clear|view:clear|event:clear|cache:clear|cache:forget|auth:clear-resets  # rebuilds or clears caches
  1p  migrate [--seed] [--step] [--path=<dir>]  # applies the pending migrations
  1p  db:seed|scout:import [--class=<name>]  # adds seed data or index entries
  1p  queue:work|queue:listen|queue:restart|queue:retry|schedule:run|schedule:work|horizon|horizon:terminate|horizon:pause|horizon:continue|up  # runs or restarts background work
  2p  down  # puts the site into maintenance mode
  1p  key:generate  # sets a new encryption key, with which older data cannot be read
  3d  passport:keys --force  # replaces the keys that sign every access token
  3   env:decrypt  # writes out the decrypted secrets
  3   config:show database*|app|services*|mail*  # shows settings with their passwords and keys
  0   config:show <name>  # shows settings
  3d  migrate:rollback [--step=<number>]  # undoes the last migrations, dropping what they added
  4d  migrate:fresh|migrate:refresh|migrate:reset|db:wipe|tenants:migrate-fresh [--seed]  # drops every table
  3d  queue:clear|queue:flush|queue:forget|queue:prune-failed|horizon:clear [<name>]  # deletes queued or failed jobs
  3d  model:prune  # deletes old records
  3d  scout:flush|scout:delete-index|scout:delete-all-indexes [<name>]  # empties or deletes search indexes
  2d  telescope:clear|telescope:prune  # deletes debugging records
  3d  backup:clean  # deletes old backups
  3d  key:generate --force  # replaces the encryption key, so that older data cannot be read
  0   key:generate --show  # prints a new key without using it
  3d  schema:dump --prune  # deletes every migration file
  3d  passport:purge|sanctum:prune-expired|activitylog:clean|media-library:clear|queue:prune-batches  # deletes tokens, logs or media
  4d  module:migrate-fresh|module:migrate-reset|module:migrate-refresh|tenants:rollback  # drops tables
  1   serve [--host=0.0.0.0|127.0.0.1] [--port=<number>]  # runs the development server
  1   vendor:publish [--tag=<name>] [--provider=<name>]  # copies a package's files into the project
  1   make:migration [--table=<name>] [--create=<name>] <name>  # writes a migration file
