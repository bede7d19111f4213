version: 1
program: conda
about: Manages Conda environments and packages.
aliases: [mamba, micromamba]
options: -n|--name=<name> -p|--prefix=<dir> -c|--channel=<name> -y|--yes -q|--quiet --json
dry_run: --dry-run
operations: |
  0   list|info|search|doctor|compare|export [<package>]  # shows packages
  0   env list|export  # shows environments
  1   create|install|update|upgrade|remove|uninstall|activate|deactivate|build [<package>]  # changes an environment's packages
  1   env create|update [-f|--file=<file>] [--prune]  # builds an environment from a file
  2d  env remove  # deletes an environment
  2d  remove|uninstall --all  # deletes an environment
  1   clean|config|init [-a|--all]  # changes Conda's cache or settings
  0   repoquery|notices [<name>]  # shows packages or notices
  1   rename <name>  # renames an environment
  3   init --system  # changes every user's shell settings
