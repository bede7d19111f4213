version: 1
program: infisical
about: Command line of the Infisical secrets manager.
options: --env=<env> --projectId=<id> --path=<dir> --token=<name>
operations: |
  0   scan  # looks for leaked secrets
  1   login|init|user|reset|vault  # changes local settings
  2p  run <name>  # runs a command with secrets in its environment
  3   run printenv|env  # shows the secrets
  3   secrets|export [--format=<name>]  # shows the secrets
  3   secrets get <name>  # shows a secret
  0   secrets generate-example-env  # lists the names of secrets
  2p  secrets set <pair>  # changes secrets
  3d  secrets delete <name>  # deletes secrets
  1   secrets folders get|create  # lists or creates folders
  4d  secrets folders delete  # deletes a folder with all its secrets
  3   service-token create  # creates a token
  1px run  # runs a command with secrets in its environment
