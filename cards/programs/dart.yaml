version: 1
program: dart
about: Builds, tests and publishes Dart packages.
dry_run: --dry-run
operations: |
  0   analyze|info [<dir>]  # checks the code
  1   create|compile|test|format|fix|doc [--apply] [<file>]  # builds, tests or formats the project
  1   run build_runner  # generates code
  1   pub get|add|remove|upgrade|downgrade|outdated|deps|cache|global [<package>]  # changes the project's dependencies
  3   pub publish [-f|--force]  # publishes the package
