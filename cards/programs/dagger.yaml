version: 1
program: dagger
about: Runs pipelines in containers.
options: -m|--mod=<name>
operations: |
  0   functions|version  # lists the functions
  1   init|install|uninstall|develop|update [<name>]  # sets up the module
  1   call test|lint|build|check  # builds or tests the project
  3   call deploy|publish|release  # deploys or publishes the project
