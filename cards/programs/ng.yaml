version: 1
program: ng
about: Builds, tests and serves Angular apps.
options: -c|--configuration=<env>
dry_run: --dry-run
operations: |
  0   version|v  # shows versions
  1   new|generate|g|add|update|build|b|serve|s|test|t|e2e|lint|extract-i18n|cache|config|analytics [<name>]  # generates, builds, tests or serves the app
  3   deploy [<name>]  # deploys the app
