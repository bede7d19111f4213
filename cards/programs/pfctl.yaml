version: 1
program: pfctl
about: Controls the pf packet filter on macOS and BSD.
options: -a=<name> -v -q -t=<name>
operations: |
  0   -s=<name>  # shows firewall rules or state
  0   -n -f=<file>  # checks a rule file
  3   -f=<file>  # replaces the firewall rules
  3   -e|-E  # turns the firewall on
  3   -d  # turns the firewall off
  4d  -F=<name>  # flushes the firewall's rules or connections
  0   -T=show|test  # shows an address table
  3   -T=add|delete|flush|replace|kill [<host>]  # changes an address table
  3   -k=<host>  # drops a host's connections
