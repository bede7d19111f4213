version: 1
program: mise
about: Installs development tools and runs a project's tasks.
options: -C|--cd=<dir> -E|--env=<env> -y|--yes
operations: |
  0   ls|list|ls-remote|current|which|where|outdated|doctor|latest|registry|version [<name>]  # shows the tools
  0   tasks ls|info|deps  # lists the tasks
  1   install|i|use|u|uninstall|upgrade|up|prune|reshim|trust|activate|plugins|cache [-g|--global] [<package>]  # changes the user's tools
  3d  implode  # removes mise with all its tools and data
  1   run|r test|tests|test:*|test-*|test_*|unit|e2e|e2e:*|integration|coverage|cover|cov|spec|bench|benchmark  # runs the project's tests
  1   run|r build|build:*|build-*|compile|bundle|dist|generate|gen|codegen|docs|docs:build|docs:dev  # builds the project
  1   run|r lint|lint:*|lint-*|check|check:*|check-*|typecheck|typecheck:*|type-check|types|tsc|eslint|mypy|vet|validate|verify|ci  # checks the project's code
  1   run|r format|format:*|format-*|fmt|fmt-*|prettier|fix|tidy  # formats the project's code
  1   run|r dev|dev:*|start|start:dev|serve|watch|preview|storybook  # runs the project locally
  1   run|r clean|distclean  # removes the build output
  1p  run|r migrate|db:migrate|db-migrate|db:migrate:deploy|migrate:deploy|seed|db:seed|db-seed|db:generate  # migrates or seeds the project's database
  3d  run|r db:rollback|db-rollback|migrate:down|migrate-down|migrate:rollback  # undoes a migration, with the data that it held
  4d  run|r db:reset|db-reset|reset-db|db_reset|reset_db|reset:db|*:db:reset|*-db-reset|*-reset-db|resetdb|dev:reset|migrate:reset|migrate:fresh|db:fresh|db:*:reset  # empties and rebuilds the database
  4d  run|r *:drop|db-drop|drop-db|dropdb|drop:*|db:wipe|db:truncate|db:purge|wipe|wipe-*  # drops the database or its data
  4d  run|r destroy|destroy:*|destroy-*|*:destroy|*-destroy|teardown|nuke  # tears down what the project has deployed
  3   run|r deploy|*:deploy|*-deploy|deploy:prod*|deploy-prod*|deploy_prod*|deploy:live  # deploys the project, probably to the live site
  2p  run|r deploy:staging|deploy-staging|deploy:dev|deploy-dev|deploy:preview|deploy-preview  # deploys the project outside production
  3   run|r publish|*:publish|*-publish|publish:*|publish-*|release|release:*  # publishes a release
  1   run|r *:build|*-build|*:lint|*-lint|*:typecheck|*-fmt|generate:*|codegen:*|clean:all|clean:cache|clean-cache|pre-commit|pre-push  # builds, checks or tidies the project
  0   run|r db:status|migrate:status|migrate-status|db:migrate:status|migration:show  # shows which migrations have run
  1p  run|r migrate:up|migrate-up|migrate:latest|migrate:dev|migrate:local|migrate-local|migration:run|db:push|prisma:migrate|prisma:push|seed:dev|seed:local|db:seed:dev|db:seed:local  # migrates or seeds the project's database
  3   run|r migrate:prod*|migrate-prod*|prod:migrate|prod-migrate|db:migrate:prod*|db-migrate-prod*|seed:prod*|seed-prod*|db:seed:prod*|db-seed-prod*|db:push:prod*|db-push-prod*  # migrates or seeds the production database
  3d  run|r migrate:undo|migrate-rollback|migration:revert|db:migrate:undo|db:migrate:down|db-downgrade  # undoes a migration, with the data that it held
  4d  run|r db:reset*|db-reset*|db:drop*|db-drop*|db:wipe*|db-wipe*|db:nuke*|db-nuke*|db:destroy*|db-destroy*|db:clean|db-clean|db:recreate|db-recreate|db:rebuild|db-rebuild|db:restore*|db-restore*|reset*:db|reset*-db|reset*:database|reset*-database|drop*:db|drop*-db|nuke*:db|nuke*-db|wipe*:db|wipe*-db|clean:db|clean-db|recreate:db|recreate-db|restore:db|restore-db|*:wipe|*:truncate|reseed  # empties or replaces the database
  4d  run|r *:teardown|*-teardown|teardown-*|*:nuke|nuke-prod*  # tears down what the project has deployed
  2ap run|r deploy:*|deploy-*|deploy_*|ship|promote|rollback|rollback-*|failover|failover-*|tf-apply|terraform-apply|infra:apply  # changes what is deployed
  3   run|r docker-push|docker:push|push-image|push-images|*-and-push|pypi-upload|upload-pypi  # publishes an image or a package
  0x  tasks  # lists the tasks
  1   set|unset|settings [<pair>]  # changes the project's variables or settings
  1   run|r release:check|release:dry|release:dry-run|publish:check|publish:dry|publish:dry-run|deploy:check|deploy:dry-run|deploy-check  # rehearses a release
