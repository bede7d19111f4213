version: 1
program: nx
about: Runs the tasks of a monorepo.
options: -c|--configuration=<env> -p|--projects=<name> --base=<branch> --skip-nx-cache
operations: |
  0   release|generate|g -d|--dry-run  # shows what would be released or generated
  0   show|graph|list|report [<name>]  # shows the projects
  1   generate|g|init|add|reset|repair|sync|format:write|connect [<name>]  # generates code or resets the cache
  1   run *:build|*:test|*:lint|*:serve|*:e2e|*:typecheck  # builds, tests or serves a project
  3   run *:deploy|*:deploy:*|*:publish  # deploys or publishes a project
  1   run-many|affected -t|--target|--targets=build|test|lint|e2e|typecheck  # builds or tests projects
  3   run-many|affected -t|--target|--targets=deploy|publish  # deploys or publishes projects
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
