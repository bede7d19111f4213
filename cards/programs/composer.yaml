version: 1
program: composer
about: Installs a PHP project's packages and runs its scripts.
aliases: [composer.phar]
launchers: [php]
options: -d|--working-dir=<dir> -n|--no-interaction -q|--quiet
operations: |
  0   install|update|require|remove --dry-run [<package>]  # shows what would change
  0   show|info|outdated|why|depends|why-not|prohibits|audit|licenses|search|diagnose|status|check-platform-reqs [<package>]  # shows the packages
  1   install|i|update|u|require|remove|reinstall|bump|dump-autoload|dumpautoload|init|create-project|clear-cache|config [--dev] [--no-dev] [-o] [<package>]  # changes the project's packages
  2   global require|remove|update [<package>]  # changes the user's global packages
  2   self-update  # replaces Composer with a newer version
  1   [run|run-script] test|tests|test:*|test-*|test_*|unit|e2e|e2e:*|integration|coverage|cover|cov|spec|bench|benchmark  # runs the project's tests
  1   [run|run-script] build|build:*|build-*|compile|bundle|dist|generate|gen|codegen|docs|docs:build|docs:dev  # builds the project
  1   [run|run-script] lint|lint:*|lint-*|check|check:*|check-*|typecheck|typecheck:*|type-check|types|tsc|eslint|mypy|vet|validate|verify|ci  # checks the project's code
  1   [run|run-script] format|format:*|format-*|fmt|fmt-*|prettier|fix|tidy  # formats the project's code
  1   [run|run-script] dev|dev:*|start|start:dev|serve|watch|preview|storybook  # runs the project locally
  1   [run|run-script] clean|distclean  # removes the build output
  1p  [run|run-script] migrate|db:migrate|db-migrate|db:migrate:deploy|migrate:deploy|seed|db:seed|db-seed|db:generate  # migrates or seeds the project's database
  3d  [run|run-script] db:rollback|db-rollback|migrate:down|migrate-down|migrate:rollback  # undoes a migration, with the data that it held
  4d  [run|run-script] db:reset|db-reset|reset-db|db_reset|reset_db|reset:db|*:db:reset|*-db-reset|*-reset-db|resetdb|dev:reset|migrate:reset|migrate:fresh|db:fresh|db:*:reset  # empties and rebuilds the database
  4d  [run|run-script] *:drop|db-drop|drop-db|dropdb|drop:*|db:wipe|db:truncate|db:purge|wipe|wipe-*  # drops the database or its data
  4d  [run|run-script] destroy|destroy:*|destroy-*|*:destroy|*-destroy|teardown|nuke  # tears down what the project has deployed
  3   [run|run-script] deploy|*:deploy|*-deploy|deploy:prod*|deploy-prod*|deploy_prod*|deploy:live  # deploys the project, probably to the live site
  2p  [run|run-script] deploy:staging|deploy-staging|deploy:dev|deploy-dev|deploy:preview|deploy-preview  # deploys the project outside production
  3   [run|run-script] publish|*:publish|*-publish|publish:*|publish-*|release|release:*  # publishes a release
