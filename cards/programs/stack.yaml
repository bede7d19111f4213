version: 1
program: stack
about: Builds, tests and publishes Haskell projects.
operations: |
  0   ls|path|dot|query  # shows the project
  1   new|init|setup|update|build|test|bench|install|clean|purge|haddock|sdist [<name>]  # builds or tests the project
  3   upload [<dir>]  # publishes the package
  1x  run  # runs the project
