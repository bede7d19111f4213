version: 1
program: firebase
about: Deploys and manages Firebase hosting, functions and databases.
aliases: [firebase-tools]
options: -P|--project=<env> --token=<id> --account=<email> -c|--config=<file> --non-interactive --json
dry_run: --dry-run
operations: |
  0   *:list|*:log|database:get|remoteconfig:get|firestore:indexes|apps:sdkconfig|ext:info|open [<name>]  # lists or reads resources
  1   init|login|logout|use|serve|emulators:*|setup:*|functions:shell|target:*|experiments:* [<name>]  # sets up or runs the project locally
  3   deploy [--only=<name>] [--except=<name>] [-f|--force]  # deploys to the live project
  2   hosting:channel:deploy|hosting:channel:create|hosting:sites:create|apps:create|projects:create|firestore:databases:create <name>  # creates a preview or resource
  3   hosting:disable|hosting:clone|remoteconfig:rollback|appdistribution:distribute [<name>]  # changes what users are served
  3   login:ci|functions:secrets:access|functions:config:get [<name>]  # shows a secret
  3   auth:export|auth:import <file>  # exports or overwrites user accounts with their password hashes
  2p  functions:secrets:set|functions:config:set|database:push|database:update|ext:install|ext:update <name>  # changes settings or data
  3d  database:set|database:remove [-f|--force] <name>  # overwrites or deletes data
  4d  database:set|database:remove / [-f]  # overwrites or deletes the whole database
  3d  firestore:delete [-f|--force] <name>  # deletes documents
  4d  firestore:delete -r|--recursive <name>  # deletes a collection and all below it
  4d  firestore:delete --all-collections  # deletes every document
  4d  firestore:databases:delete|firestore:backups:delete|hosting:sites:delete <name>  # deletes a database, backup or site
  3d  functions:delete|functions:secrets:destroy|functions:secrets:prune|functions:config:unset|hosting:channel:delete|ext:uninstall [<name>]  # deletes a function, secret or other resource
  3   functions:config:export|apphosting:secrets:access|apphosting:secrets:grantaccess [<name>]  # shows or shares a secret
  3d  apphosting:backends:delete|dataconnect:sql:migrate|firestore:backups:schedules:delete [<name>]  # deletes or migrates a hosted resource
