version: 1
program: pipenv
about: Manages a Python project's environment from a Pipfile.
operations: |
  0   graph|check|verify|requirements|scripts  # shows the dependencies
  1   install|uninstall|sync|lock|update|upgrade|clean [-d|--dev] [--deploy] [<package>]  # changes the project's dependencies
  1   --rm  # removes the project's environment
