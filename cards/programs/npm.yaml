version: 1
program: npm
about: Installs Node packages, runs a project's scripts and publishes to the npm registry.
options: --prefix=<dir> -w|--workspace=<name> --workspaces --registry=<url> --loglevel=<name> -s|--silent --json --if-present
checked: "11.19.1"
operations: |
  0   publish|install|i|pack --dry-run [<package>]  # shows what would be published or installed
  0   unpublish -f|--force --dry-run <package>  # shows what would be removed
  0   unpublish --dry-run <package>  # shows what would be removed
  0   ls|list|ll|la|explain|why|outdated|fund|query|find-dupes|sbom|diff [--depth=<number>] [-g|--global] [--all] [<package>]  # shows the installed packages
  0   view|info|show|v|search|docs|repo|bugs <package>  # looks a package up
  0   whoami|ping|doctor|root|prefix|bin|help|completion|stars [-g]  # shows npm's setup
  0   audit [--audit-level=<name>] [--omit=<name>]  # reports known vulnerabilities
  1   audit fix [--force]  # updates vulnerable packages
  1   install|i|add|ci|clean-install|install-test|it|install-ci-test [-D|--save-dev] [-E|--save-exact] [--legacy-peer-deps] [--no-audit] [--no-fund] [--ignore-scripts] [-f|--force] [--omit=<name>] [<package>]  # installs the project's dependencies
  1   uninstall|remove|rm|un|r|unlink|update|up|upgrade|dedupe|prune|rebuild|link|ln|shrinkwrap [-D|--save-dev] [<package>]  # changes the project's dependencies
  2   install|i|add|uninstall|remove|rm|un|update|up -g|--global [<package>]  # changes the packages of the whole machine
  1   init|create [-y|--yes] [<name>]  # starts a project
  1   test|t|tst|start|stop|restart  # runs the project's own script
  1   pack [<package>]  # packs the package into a file
  1   version [--no-git-tag-version] [<version>]  # raises the version locally
  0   pkg|config|c|cache get|list|ls|verify [<name>]  # shows settings
  3   config|c get *_authToken|*_auth|*_password  # shows a registry credential
  1   pkg set|delete|fix [<pair>]  # edits package.json
  1   config|c set|delete|rm|edit|fix <name>  # changes npm's settings
  3   config|c set strict-ssl false  # stops checking the registry's certificate
  3   config|c set strict-ssl=false  # stops checking the registry's certificate
  1   cache clean|clear|add [-f|--force]  # empties or fills the download cache
  2   login|adduser|logout|star|unstar  # changes the registry account in use
  0   owner|dist-tag|token|team|org|access|profile ls|list|get [<package>]  # lists owners, tags or rights
  3   publish [--access=<name>] [--tag=<name>] [--otp=<number>] [--provenance] [<dir>]  # publishes the package, under a version that can never be used again
  3d  unpublish <package>  # removes a published package, which breaks what depends on it
  4d  unpublish -f|--force [<package>]  # removes a package from the registry, with every version unless one is named
  3   deprecate|undeprecate <package> [<text>]  # changes the warning that everyone who installs the package sees
  3   dist-tag add|rm <package>  # changes which version users install
  3   owner|author|team|org add|rm|set|create|destroy <user>  # changes who may publish
  3   access grant|revoke|set|restricted <package>  # changes who may use a package
  4   access set status=public [<package>]  # makes a private package public
  3   token create  # creates a registry token
  3d  token revoke <id>  # revokes a registry token
  3   profile set|disable-2fa|enable-2fa  # changes the account's details or protection
  1   run|run-script test|tests|test:*|test-*|test_*|unit|e2e|e2e:*|integration|coverage|cover|cov|spec|bench|benchmark  # runs the project's tests
  1   run|run-script build|build:*|build-*|compile|bundle|dist|generate|gen|codegen|docs|docs:build|docs:dev  # builds the project
  1   run|run-script lint|lint:*|lint-*|check|check:*|check-*|typecheck|typecheck:*|type-check|types|tsc|eslint|mypy|vet|validate|verify|ci  # checks the project's code
  1   run|run-script format|format:*|format-*|fmt|fmt-*|prettier|fix|tidy  # formats the project's code
  1   run|run-script dev|dev:*|start|start:dev|serve|watch|preview|storybook  # runs the project locally
  1   run|run-script clean|distclean  # removes the build output
  1p  run|run-script migrate|db:migrate|db-migrate|db:migrate:deploy|migrate:deploy|seed|db:seed|db-seed|db:generate  # migrates or seeds the project's database
  3d  run|run-script db:rollback|db-rollback|migrate:down|migrate-down|migrate:rollback  # undoes a migration, with the data that it held
  4d  run|run-script db:reset|db-reset|reset-db|db_reset|reset_db|reset:db|*:db:reset|*-db-reset|*-reset-db|resetdb|dev:reset|migrate:reset|migrate:fresh|db:fresh|db:*:reset  # empties and rebuilds the database
  4d  run|run-script *:drop|db-drop|drop-db|dropdb|drop:*|db:wipe|db:truncate|db:purge|wipe|wipe-*  # drops the database or its data
  4d  run|run-script destroy|destroy:*|destroy-*|*:destroy|*-destroy|teardown|nuke  # tears down what the project has deployed
  3   run|run-script deploy|*:deploy|*-deploy|deploy:prod*|deploy-prod*|deploy_prod*|deploy:live  # deploys the project, probably to the live site
  2p  run|run-script deploy:staging|deploy-staging|deploy:dev|deploy-dev|deploy:preview|deploy-preview  # deploys the project outside production
  3   run|run-script publish|*:publish|*-publish|publish:*|publish-*|release|release:*  # publishes a release
  0   get|help-search [<name>]  # shows settings or help
  1   set <pair>  # changes npm's settings
  3   set strict-ssl=false  # stops checking the registry's certificate
  3   get *_authToken|*_auth|*_password  # shows a registry credential
  1   approve-scripts|deny-scripts|install-scripts [<package>]  # picks which dependencies may run install scripts
  0   stage|trust list|view [<package>]  # lists staged versions or trusted publishers
  2   stage publish|reject [<package>]  # stages or rejects a version that is not yet public
  3   stage approve <id>  # publishes a staged version
  3   trust github|gitlab|circleci|revoke [<package>]  # changes which pipelines may publish the package
  1   run|run-script *:build|*-build|*:lint|*-lint|*:typecheck|*-fmt|generate:*|codegen:*|clean:all|clean:cache|clean-cache|pre-commit|pre-push  # builds, checks or tidies the project
  0   run|run-script db:status|migrate:status|migrate-status|db:migrate:status|migration:show  # shows which migrations have run
  1p  run|run-script migrate:up|migrate-up|migrate:latest|migrate:dev|migrate:local|migrate-local|migration:run|db:push|prisma:migrate|prisma:push|seed:dev|seed:local|db:seed:dev|db:seed:local  # migrates or seeds the project's database
  3   run|run-script migrate:prod*|migrate-prod*|prod:migrate|prod-migrate|db:migrate:prod*|db-migrate-prod*|seed:prod*|seed-prod*|db:seed:prod*|db-seed-prod*|db:push:prod*|db-push-prod*  # migrates or seeds the production database
  3d  run|run-script migrate:undo|migrate-rollback|migration:revert|db:migrate:undo|db:migrate:down|db-downgrade  # undoes a migration, with the data that it held
  4d  run|run-script db:reset*|db-reset*|db:drop*|db-drop*|db:wipe*|db-wipe*|db:nuke*|db-nuke*|db:destroy*|db-destroy*|db:clean|db-clean|db:recreate|db-recreate|db:rebuild|db-rebuild|db:restore*|db-restore*|reset*:db|reset*-db|reset*:database|reset*-database|drop*:db|drop*-db|nuke*:db|nuke*-db|wipe*:db|wipe*-db|clean:db|clean-db|recreate:db|recreate-db|restore:db|restore-db|*:wipe|*:truncate|reseed  # empties or replaces the database
  4d  run|run-script *:teardown|*-teardown|teardown-*|*:nuke|nuke-prod*  # tears down what the project has deployed
  2ap run|run-script deploy:*|deploy-*|deploy_*|ship|promote|rollback|rollback-*|failover|failover-*|tf-apply|terraform-apply|infra:apply  # changes what is deployed
  3   run|run-script docker-push|docker:push|push-image|push-images|*-and-push|pypi-upload|upload-pypi  # publishes an image or a package
  3d  init|create --overwrite <name>  # starts a project, and deletes what the folder holds
  0x  run|run-script  # lists the scripts
  3   config|c set registry http://*  # fetches packages from a registry without encryption
  1   run|run-script release:check|release:dry|release:dry-run|publish:check|publish:dry|publish:dry-run|deploy:check|deploy:dry-run|deploy-check  # rehearses a release
