version: 1
program: salt-key
about: Accepts and deletes the keys of Salt minions.
options: -y|--yes
operations: |
  0   -L|--list-all|-F|--finger-all  # lists the keys
  3   -a|--accept|-A|--accept-all [<name>]  # lets machines join and read their secrets
  3d  -d|--delete|-r|--reject=<name>  # cuts a minion off
  4d  -D|--delete-all  # cuts every minion off
