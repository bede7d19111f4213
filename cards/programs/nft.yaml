version: 1
program: nft
about: Lists and changes nftables firewall rules.
options: -a|--handle -j|--json -n|--numeric
dry_run: -c|--check
checked: "1.0.6"
operations: |
  0   list|monitor|describe|get [<name>]  # shows firewall rules
  3   add|create|insert|replace|rename <text>  # changes the firewall
  3d  delete|destroy|flush <text>  # deletes firewall rules
  4d  flush ruleset  # deletes every firewall rule
  3   -f|--file=<file>  # loads firewall rules
