version: 1
program: ninja
about: Runs a generated build.
options: -C=<dir> -j=<number> -f=<file> -v
dry_run: -n
operations: |
  1     # builds the project
  2   install|uninstall  # installs or removes the built program
  3   deploy|publish|upload  # deploys or publishes the project
  1   -t=clean|targets|compdb|deps|graph  # cleans or describes the build
  1   all|test|check|clean  # builds or tests the project
