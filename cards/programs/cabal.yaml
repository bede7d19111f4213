version: 1
program: cabal
about: Builds, tests and publishes Haskell packages.
operations: |
  0   list|info|outdated|check|list-bin [<package>]  # shows packages
  1   init|update|build|test|bench|install|clean|haddock|sdist|freeze|configure [<name>]  # builds or tests the project
  2   upload <file>  # uploads a release candidate
  3   upload --publish <file>  # publishes the package
  1x  run  # runs the project
