version: 1
program: make
about: Runs the targets of a Makefile.
aliases: [gmake]
options: -C|--directory=<dir> -f|--file=<file> -s|--silent -k|--keep-going -B|--always-make -j|--jobs -w --no-print-directory
dry_run: -n|--dry-run|--just-print
several: true
checked: "4.3"
operations: |
  0   help  # lists the targets
  1   all|deps|setup|run|proto|html  # builds or sets up the project
  2   install|uninstall  # installs or removes the built program
  1   test|tests|test:*|test-*|test_*|unit|e2e|e2e:*|integration|coverage|cover|cov|spec|bench|benchmark  # runs the project's tests
  1   build|build:*|build-*|compile|bundle|dist|generate|gen|codegen|docs|docs:build|docs:dev  # builds the project
  1   lint|lint:*|lint-*|check|check:*|check-*|typecheck|typecheck:*|type-check|types|tsc|eslint|mypy|vet|validate|verify|ci  # checks the project's code
  1   format|format:*|format-*|fmt|fmt-*|prettier|fix|tidy  # formats the project's code
  1   dev|dev:*|start|start:dev|serve|watch|preview|storybook  # runs the project locally
  1   clean|distclean  # removes the build output
  1p  migrate|db:migrate|db-migrate|db:migrate:deploy|migrate:deploy|seed|db:seed|db-seed|db:generate  # migrates or seeds the project's database
  3d  db:rollback|db-rollback|migrate:down|migrate-down|migrate:rollback  # undoes a migration, with the data that it held
  4d  db:reset|db-reset|reset-db|db_reset|reset_db|reset:db|*:db:reset|*-db-reset|*-reset-db|resetdb|dev:reset|migrate:reset|migrate:fresh|db:fresh|db:*:reset  # empties and rebuilds the database
  4d  *:drop|db-drop|drop-db|dropdb|drop:*|db:wipe|db:truncate|db:purge|wipe|wipe-*  # drops the database or its data
  4d  destroy|destroy:*|destroy-*|*:destroy|*-destroy|teardown|nuke  # tears down what the project has deployed
  3   deploy|*:deploy|*-deploy|deploy:prod*|deploy-prod*|deploy_prod*|deploy:live  # deploys the project, probably to the live site
  2p  deploy:staging|deploy-staging|deploy:dev|deploy-dev|deploy:preview|deploy-preview  # deploys the project outside production
  3   publish|*:publish|*-publish|publish:*|publish-*|release|release:*  # publishes a release
  1   *:build|*-build|*:lint|*-lint|*:typecheck|*-fmt|generate:*|codegen:*|clean:all|clean:cache|clean-cache|pre-commit|pre-push  # builds, checks or tidies the project
  0   db:status|migrate:status|migrate-status|db:migrate:status|migration:show  # shows which migrations have run
  1p  migrate:up|migrate-up|migrate:latest|migrate:dev|migrate:local|migrate-local|migration:run|db:push|prisma:migrate|prisma:push|seed:dev|seed:local|db:seed:dev|db:seed:local  # migrates or seeds the project's database
  3   migrate:prod*|migrate-prod*|prod:migrate|prod-migrate|db:migrate:prod*|db-migrate-prod*|seed:prod*|seed-prod*|db:seed:prod*|db-seed-prod*|db:push:prod*|db-push-prod*  # migrates or seeds the production database
  3d  migrate:undo|migrate-rollback|migration:revert|db:migrate:undo|db:migrate:down|db-downgrade  # undoes a migration, with the data that it held
  4d  db:reset*|db-reset*|db:drop*|db-drop*|db:wipe*|db-wipe*|db:nuke*|db-nuke*|db:destroy*|db-destroy*|db:clean|db-clean|db:recreate|db-recreate|db:rebuild|db-rebuild|db:restore*|db-restore*|reset*:db|reset*-db|reset*:database|reset*-database|drop*:db|drop*-db|nuke*:db|nuke*-db|wipe*:db|wipe*-db|clean:db|clean-db|recreate:db|recreate-db|restore:db|restore-db|*:wipe|*:truncate|reseed  # empties or replaces the database
  4d  *:teardown|*-teardown|teardown-*|*:nuke|nuke-prod*  # tears down what the project has deployed
  2ap deploy:*|deploy-*|deploy_*|ship|promote|rollback|rollback-*|failover|failover-*|tf-apply|terraform-apply|infra:apply  # changes what is deployed
  3   docker-push|docker:push|push-image|push-images|*-and-push|pypi-upload|upload-pypi  # publishes an image or a package
  1     # builds the default target
  1   release:check|release:dry|release:dry-run|publish:check|publish:dry|publish:dry-run|deploy:check|deploy:dry-run|deploy-check  # rehearses a release
  3   rotate-key*|rotate-secret*|rotate-cred*|secrets:rotate|keys:rotate  # replaces keys or secrets that are in use
