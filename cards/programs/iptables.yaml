version: 1
program: iptables
about: Lists and changes Linux firewall and NAT rules.
aliases: [ip6tables, iptables-legacy, iptables-nft]
options: -t|--table=<name> -p|--protocol=<name> -s|--source=<host> -d|--destination=<host> --dport=<number> -j|--jump=<name> -m|--match=<name> -i=<name> -o=<name> -w
checked: "1.8.9"
operations: |
  0   -L|--list|-S|--list-rules|-C|--check [-n] [-v] [--line-numbers] [<name>]  # lists firewall rules
  3   -A|--append|-I|--insert|-R|--replace <name>  # adds or replaces a firewall rule
  3d  -D|--delete <name>  # deletes a firewall rule
  4d  -F|--flush [<name>]  # deletes all the rules, which opens the machine or locks everyone out
  3   -P|--policy <name> ACCEPT|DROP  # changes what happens to all unmatched traffic
  2   -N|--new-chain|-Z|--zero [<name>]  # creates a chain or resets counters
  3d  -X|--delete-chain [<name>]  # deletes chains
