version: 1
program: update-alternatives
about: Chooses the system's default version of a program.
aliases: [alternatives]
options: --quiet
operations: |
  0   --list|--display|--query|--get-selections [<name>]  # shows the choices
  2   --install|--set|--config|--auto <name>  # changes the default version of a program
  2   --remove|--remove-all <name>  # removes choices
