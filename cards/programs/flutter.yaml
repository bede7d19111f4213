version: 1
program: flutter
about: Builds, tests and runs Flutter apps.
options: -d|--device-id=<id> --flavor=<env>
operations: |
  0   doctor|devices|emulators|analyze|logs  # checks the setup or the code
  1   create|build|test|run|drive|clean|install|gen-l10n|precache|config [<name>]  # builds, tests or runs the app
  1   pub get|add|remove|upgrade|downgrade|outdated|deps|cache [<package>]  # changes the project's dependencies
  2   upgrade|downgrade|channel [<name>]  # changes the Flutter version
  3   pub publish [-f|--force]  # publishes the package
  0   pub publish -n|--dry-run  # checks the package without publishing it
