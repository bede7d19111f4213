version: 1
program: poetry
about: Manages, builds and publishes Python projects.
options: -C|--directory=<dir> -P|--project=<dir> -n|--no-interaction -q|--quiet
dry_run: --dry-run
operations: |
  0   show|check|search|about|list|debug [--tree] [--outdated] [<package>]  # shows the dependencies
  0   env|cache|source|self info|list|show|activate  # shows the setup
  1   install|sync|add|remove|update|lock [-G|--group=<name>] [--with=<name>] [--no-root] [<package>]  # changes the project's dependencies
  1   new|init|build|export|version|config [<name>]  # sets up, builds or versions the project
  1   env|cache|source|self use|remove|clear|add|update [--all] [<name>]  # changes the environment or cache
  3   publish [--build] [-r|--repository=<name>]  # publishes the package
  1   python|self install|remove|lock|sync [<version>]  # changes Poetry's interpreters or plugins
  0   python list  # lists the interpreters
  3x  config pypi-token.*|http-basic.*  # shows a registry's credentials
