version: 1
program: dotenvx
about: Loads and encrypts .env files.
options: -f|--env-file=<file>
operations: |
  0   ls  # lists the files
  2p  run <name>  # runs a command with the variables
  3   run printenv|env  # shows the secrets
  1   set|encrypt|rotate|ext [<name>]  # changes or encrypts a file
  3   get|decrypt|keypair [--stdout] [<name>]  # shows or writes out secrets
  1px run  # runs a command with secrets in its environment
