version: 1
program: juju
about: Deploys and operates applications with Juju.
options: -m|--model=<env> --no-prompt
operations: |
  0   status|models|controllers|machines|debug-log|show-*|list-*|whoami [<name>]  # shows the model
  2p  deploy|config|refresh|integrate|relate|add-unit|add-model|scale-application|run <name>  # deploys or changes an application
  3   expose|grant|add-user|exec <name>  # opens access, or runs a command on the units
  3d  remove-* <name>  # removes a part of the model
  4d  destroy-model|destroy-controller|kill-controller <name>  # destroys every application and machine in it
