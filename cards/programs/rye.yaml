version: 1
program: rye
about: Manages Python projects and their dependencies.
operations: |
  0   list|show  # shows the project
  1   init|sync|lock|add|remove|pin|build|fmt|lint|test|fetch [<package>]  # sets up, builds or checks the project
  3   publish  # publishes the package
