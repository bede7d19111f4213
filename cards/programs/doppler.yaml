version: 1
program: doppler
about: Command line of the Doppler secrets manager.
options: -p|--project=<name> -c|--config=<env> -t|--token=<name> --json -y|--yes
operations: |
  0x  me|activity|projects|configs|environments  # lists projects or activity
  1   login|logout|setup|open|update  # changes local settings
  2p  run <name>  # runs a command with secrets in its environment
  3   run printenv|env  # shows the secrets
  3   secrets  # shows the secrets
  3   secrets get|download|substitute [--plain] [--no-file] [<name>]  # shows the secrets
  0   secrets --only-names  # lists the names of secrets
  2p  secrets set|upload <pair>  # changes secrets
  3d  secrets delete <name>  # deletes secrets
  2   projects|configs|environments create|update|clone|rename|lock|unlock [<name>]  # creates or changes a group of secrets
  3   configs tokens create|revoke [<name>]  # creates or revokes a token
  3   configure get token  # shows the login token
  4d  projects|configs|environments delete [<name>]  # deletes it with all its secrets
