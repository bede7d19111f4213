version: 1
program: hatch
about: Manages, builds and publishes Python projects.
options: -e|--env=<env>
operations: |
  0   status|dep|project  # shows the project
  0   env show|find  # shows the environments
  1   env create|remove|prune [<name>]  # changes the project's environments
  1   new|build|clean|test|fmt|version [<name>]  # builds, tests or versions the project
  3   publish [-r|--repo=<name>]  # publishes the package
