version: 1
program: chamber
about: Keeps secrets in AWS Parameter Store.
options: -b|--backend=<name>
operations: |
  0   list|list-services|history|find|version [<name>]  # lists the names of secrets
  3   list -e|--expand <name>  # shows the secrets
  3   read|export|env <name>  # shows secrets
  2p  exec|write|import <name>  # writes secrets, or runs a command with them
  3d  delete <name> <name>  # deletes a secret
