version: 1
program: console
about: The bin/console of the Symfony PHP framework, with Doctrine migrations.
aliases: [doctrine, doctrine-migrations]
launchers: [php, symfony]
options: -e|--env=<env> -n|--no-interaction --em=<name> --no-debug
dry_run: --dry-run
operations: |
  0   list|about|help|debug:router|debug:container|debug:autowiring|debug:config|debug:event-dispatcher|debug:twig|lint:*|router:match|*:validate|*:status|*:list|*:up-to-date|*:mapping:info|messenger:stats|messenger:failed:show [<name>]  # inspects the application
  1   make:*|assets:install|importmap:*|asset-map:compile|translation:extract|*migrations:diff|*migrations:generate|secrets:set|security:hash-password [<name>]  # writes project files
  1p  cache:*|messenger:consume|messenger:stop-workers|messenger:failed:retry|messenger:setup-transports [<name>]  # clears caches or runs workers
  1p  *migrations:migrate|d:m:m|doctrine:database:create|d:d:c|*:schema:create  # creates or migrates the database
  3d  *migrations:migrate|d:m:m prev  # undoes the last migration, dropping what it added
  4d  *migrations:migrate|d:m:m first|0  # undoes every migration, which drops every table
  1p  *migrations:execute [--up] <version>  # applies one migration
  3d  *migrations:execute --down <version>  # undoes a migration, dropping what it added
  2p  *migrations:version|*migrations:rollup|*migrations:sync-metadata-storage  # changes the record of which migrations have run
  0   doctrine:schema:update|doctrine:schema:drop|d:s:u [--dump-sql]  # shows what would change
  3d  doctrine:schema:update|orm:schema-tool:update|d:s:u -f|--force  # changes the tables to match the entities, dropping columns
  4d  doctrine:schema:drop|orm:schema-tool:drop|d:s:d -f|--force [--full-database]  # drops every table
  4d  doctrine:database:drop|d:d:d [-f|--force] [--if-exists]  # drops the database
  4d  doctrine:fixtures:load|d:f:l|hautelook:fixtures:load  # empties every table, and loads the fixtures
  1p  doctrine:fixtures:load|d:f:l --append  # adds the fixtures
  3d  messenger:failed:remove [--all] [<id>]  # deletes failed messages
  3   secrets:list -r|--reveal  # shows the decrypted secrets
  3   secrets:reveal|secrets:decrypt-to-local|debug:dotenv [<name>]  # shows or writes out secrets
