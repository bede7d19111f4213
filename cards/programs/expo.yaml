version: 1
program: expo
about: Runs and builds Expo apps.
operations: |
  0   config|whoami|doctor  # shows the setup
  1   start|install|export|lint|customize|prebuild|run:ios|run:android [-c|--clear] [<package>]  # builds or runs the app
  2d  prebuild --clean  # deletes and regenerates the native projects
  3   publish  # sends an update to the app's users
