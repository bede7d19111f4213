version: 1
program: eas
about: Builds, updates and submits Expo apps in the cloud.
aliases: [eas-cli]
options: -p|--platform=<name> -e|--profile=<env> --non-interactive
operations: |
  0   whoami|config|*:list|*:view|project:info  # lists or shows builds and updates
  1   init|build:configure|update:configure  # sets up the project
  2   build|build:cancel|branch:create|channel:create  # starts or stops a cloud build
  3   build -s|--auto-submit  # builds the app and sends it to a store
  2p  update|update:republish|update:rollback|channel:edit|deploy [--branch=<env>] [--channel=<env>] [-m|--message=<text>] [--prod]  # sends an update to the app's users
  3   submit|metadata:push  # sends the app to a store
  2p  env:create|env:update|env:push|secret:create  # changes the app's variables
  3   env:pull|credentials  # fetches the app's secrets
  3   env:list --include-sensitive  # shows the app's secrets
  3d  *:delete [<name>]  # deletes it from the Expo project
