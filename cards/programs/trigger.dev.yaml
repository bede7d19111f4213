version: 1
program: trigger.dev
about: Runs and deploys Trigger.dev background tasks.
options: -e|--env=<env>
dry_run: --dry-run
operations: |
  1   init|dev|login|logout|whoami|update  # runs or sets up the project
  3   deploy|promote [<version>]  # deploys the tasks, by default to production
