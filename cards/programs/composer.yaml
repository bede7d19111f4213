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
  1   [run|run-script] *:build|*-build|*:lint|*-lint|*:typecheck|*-fmt|generate:*|codegen:*|clean:all|clean:cache|clean-cache|pre-commit|pre-push  # builds, checks or tidies the project
  0   [run|run-script] db:status|migrate:status|migrate-status|db:migrate:status|migration:show  # shows which migrations have run
  1p  [run|run-script] migrate:up|migrate-up|migrate:latest|migrate:dev|migrate:local|migrate-local|migration:run|db:push|prisma:migrate|prisma:push|seed:dev|seed:local|db:seed:dev|db:seed:local  # migrates or seeds the project's database
  3   [run|run-script] migrate:prod*|migrate-prod*|prod:migrate|prod-migrate|db:migrate:prod*|db-migrate-prod*|seed:prod*|seed-prod*|db:seed:prod*|db-seed-prod*|db:push:prod*|db-push-prod*  # migrates or seeds the production database
  3d  [run|run-script] migrate:undo|migrate-rollback|migration:revert|db:migrate:undo|db:migrate:down|db-downgrade  # undoes a migration, with the data that it held
  4d  [run|run-script] db:reset*|db-reset*|db:drop*|db-drop*|db:wipe*|db-wipe*|db:nuke*|db-nuke*|db:destroy*|db-destroy*|db:clean|db-clean|db:recreate|db-recreate|db:rebuild|db-rebuild|db:restore*|db-restore*|reset*:db|reset*-db|reset*:database|reset*-database|drop*:db|drop*-db|nuke*:db|nuke*-db|wipe*:db|wipe*-db|clean:db|clean-db|recreate:db|recreate-db|restore:db|restore-db|*:wipe|*:truncate|reseed  # empties or replaces the database
  4d  [run|run-script] *:teardown|*-teardown|teardown-*|*:nuke|nuke-prod*  # tears down what the project has deployed
  2ap [run|run-script] deploy:*|deploy-*|deploy_*|ship|promote|rollback|rollback-*|failover|failover-*|tf-apply|terraform-apply|infra:apply  # changes what is deployed
  3   [run|run-script] docker-push|docker:push|push-image|push-images|*-and-push|pypi-upload|upload-pypi  # publishes an image or a package
  3   config *oauth*|*http-basic*|*bearer*|*token*  # shows or stores a credential
  1   [run|run-script] release:check|release:dry|release:dry-run|publish:check|publish:dry|publish:dry-run|deploy:check|deploy:dry-run|deploy-check  # rehearses a release
  3   config -l|--list [-g|--global]  # shows every setting, with the stored credentials
