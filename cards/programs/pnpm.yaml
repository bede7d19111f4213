version: 1
program: pnpm
about: Installs Node packages, runs a workspace's scripts and publishes them.
options: -C|--dir=<dir> -F|--filter=<name> -r|--recursive -w|--workspace-root --silent --parallel --if-present --reporter=<name> --registry=<url>
checked: "10.33.0"
operations: |
  0   publish --dry-run  # shows what would be published
  0   list|ls|ll|why|outdated|audit|licenses|view|info|search|root|bin|whoami|doctor|help [--depth=<number>] [--json] [<package>]  # shows packages
  1   audit --fix  # overrides vulnerable packages
  1   install|i|add|fetch|import [-D|--save-dev] [--frozen-lockfile] [--no-frozen-lockfile] [-P|--prod] [--offline] [--prefer-offline] [--ignore-scripts] [--force] [<package>]  # installs the project's dependencies
  1   remove|rm|uninstall|un|update|up|upgrade|dedupe|prune|rebuild|link|unlink|patch|patch-commit|patch-remove|approve-builds [-L|--latest] [<package>]  # changes the project's dependencies
  2   add|install|i|remove|rm|uninstall|update|up -g|--global [<package>]  # changes the packages of the whole machine
  1   init|create|pack|version|t [<name>]  # starts, packs, versions or tests the project
  0   config|store|env get|list|path|status [<name>]  # shows settings
  1   config|store|cache|env set|delete|prune|add|use|remove [<name>]  # changes pnpm's settings or cache
  2   login|logout|setup|self-update  # changes pnpm's account or installation
  1   deploy <dir>  # copies a package with its dependencies into a folder
  3   publish [--access=<name>] [--tag=<name>] [--no-git-checks]  # publishes the package
  3d  unpublish [--force] <package>  # removes a published package
  3   deprecate <package> <text>  # warns everyone who installs the package
  3   dist-tag|owner add|rm <package>  # changes which version users install, or who may publish
  1   tsc|vitest|jest|eslint|biome|oxlint [--noEmit] [<file>]  # checks or tests the project's code
  1   [run] test|tests|test:*|test-*|test_*|unit|e2e|e2e:*|integration|coverage|cover|cov|spec|bench|benchmark  # runs the project's tests
  1   [run] build|build:*|build-*|compile|bundle|dist|generate|gen|codegen|docs|docs:build|docs:dev  # builds the project
  1   [run] lint|lint:*|lint-*|check|check:*|check-*|typecheck|typecheck:*|type-check|types|tsc|eslint|mypy|vet|validate|verify|ci  # checks the project's code
  1   [run] format|format:*|format-*|fmt|fmt-*|prettier|fix|tidy  # formats the project's code
  1   [run] dev|dev:*|start|start:dev|serve|watch|preview|storybook  # runs the project locally
  1   [run] clean|distclean  # removes the build output
  1p  [run] migrate|db:migrate|db-migrate|db:migrate:deploy|migrate:deploy|seed|db:seed|db-seed|db:generate  # migrates or seeds the project's database
  3d  [run] db:rollback|db-rollback|migrate:down|migrate-down|migrate:rollback  # undoes a migration, with the data that it held
  4d  [run] db:reset|db-reset|reset-db|db_reset|reset_db|reset:db|*:db:reset|*-db-reset|*-reset-db|resetdb|dev:reset|migrate:reset|migrate:fresh|db:fresh|db:*:reset  # empties and rebuilds the database
  4d  [run] *:drop|db-drop|drop-db|dropdb|drop:*|db:wipe|db:truncate|db:purge|wipe|wipe-*  # drops the database or its data
  4d  [run] destroy|destroy:*|destroy-*|*:destroy|*-destroy|teardown|nuke  # tears down what the project has deployed
  3   [run] deploy|*:deploy|*-deploy|deploy:prod*|deploy-prod*|deploy_prod*|deploy:live  # deploys the project, probably to the live site
  2p  [run] deploy:staging|deploy-staging|deploy:dev|deploy-dev|deploy:preview|deploy-preview  # deploys the project outside production
  3   [run] publish|*:publish|*-publish|publish:*|publish-*|release|release:*  # publishes a release
  1   install-test|it|rb|ln  # installs, rebuilds or links the project's dependencies
  0   ignored-builds|cat-file|cat-index|find-hash [<package>]  # shows packages
  1   [run] *:build|*-build|*:lint|*-lint|*:typecheck|*-fmt|generate:*|codegen:*|clean:all|clean:cache|clean-cache|pre-commit|pre-push  # builds, checks or tidies the project
  0   [run] db:status|migrate:status|migrate-status|db:migrate:status|migration:show  # shows which migrations have run
  1p  [run] migrate:up|migrate-up|migrate:latest|migrate:dev|migrate:local|migrate-local|migration:run|db:push|prisma:migrate|prisma:push|seed:dev|seed:local|db:seed:dev|db:seed:local  # migrates or seeds the project's database
  3   [run] migrate:prod*|migrate-prod*|prod:migrate|prod-migrate|db:migrate:prod*|db-migrate-prod*|seed:prod*|seed-prod*|db:seed:prod*|db-seed-prod*|db:push:prod*|db-push-prod*  # migrates or seeds the production database
  3d  [run] migrate:undo|migrate-rollback|migration:revert|db:migrate:undo|db:migrate:down|db-downgrade  # undoes a migration, with the data that it held
  4d  [run] db:reset*|db-reset*|db:drop*|db-drop*|db:wipe*|db-wipe*|db:nuke*|db-nuke*|db:destroy*|db-destroy*|db:clean|db-clean|db:recreate|db-recreate|db:rebuild|db-rebuild|db:restore*|db-restore*|reset*:db|reset*-db|reset*:database|reset*-database|drop*:db|drop*-db|nuke*:db|nuke*-db|wipe*:db|wipe*-db|clean:db|clean-db|recreate:db|recreate-db|restore:db|restore-db|*:wipe|*:truncate|reseed  # empties or replaces the database
  4d  [run] *:teardown|*-teardown|teardown-*|*:nuke|nuke-prod*  # tears down what the project has deployed
  2ap [run] deploy:*|deploy-*|deploy_*|ship|promote|rollback|rollback-*|failover|failover-*|tf-apply|terraform-apply|infra:apply  # changes what is deployed
  3   [run] docker-push|docker:push|push-image|push-images|*-and-push|pypi-upload|upload-pypi  # publishes an image or a package
  3   config get *_authToken|*_auth|*_password  # shows a registry credential
  1   [run] release:check|release:dry|release:dry-run|publish:check|publish:dry|publish:dry-run|deploy:check|deploy:dry-run|deploy-check  # rehearses a release
  1   install|i|fetch|prune -P|--prod [--force] [--frozen-lockfile]  # keeps only the dependencies that are needed to run
  1   deploy --prod [--legacy] <dir>  # copies a package with its dependencies into a folder
