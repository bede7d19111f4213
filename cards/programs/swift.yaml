version: 1
program: swift
about: Builds and tests Swift packages.
options: -c|--configuration=<name> --package-path=<dir>
operations: |
  1   build|test|format [--filter=<name>] [<name>]  # builds or tests the package
  0   package describe|show-dependencies|dump-package  # shows the package
  1   package init|resolve|update|clean|reset|purge-cache|edit|unedit  # changes the package's dependencies or build output
  3   package-registry publish <name> <version>  # publishes the package
  1x  run  # runs the package
