version: 1
suite: firewall-rules
about: Saves and restores iptables rules, and manages address sets.
operations: |
  0   iptables-save|ip6tables-save [-t=<name>]  # shows the firewall rules
  3d  iptables-restore|ip6tables-restore [<file>]  # replaces all the firewall rules
  3   netfilter-persistent save|reload|flush  # stores or replaces the firewall rules
  0   ipset list|test|save [<name>]  # shows address sets
  3   ipset create|add|del|flush|destroy|restore|swap [<name>]  # changes the addresses that the firewall matches
  0   iptables-restore|ip6tables-restore -t|--test  # checks a file of rules
