version: 1
program: winget
about: Installs and removes Windows programs.
options: --id=<package> -e|--exact --silent -s|--source=<name> --accept-package-agreements --accept-source-agreements
operations: |
  0   list|ls|search|show [<package>]  # shows programs
  1   export|download [<package>]  # writes a list or an installer to a file
  2   install|add|upgrade|update|uninstall|remove|import|pin [--all] [<package>]  # changes the machine's programs
  3   configure <file>  # changes the system's configuration
  3   source add|remove|reset  # changes the sources of programs
  3d  uninstall|remove --purge  # removes a program with its data
