version: 1
suite: net-tools
about: Shows and changes interfaces and routes with ifconfig, route, ifup, ethtool and dhclient.
operations: |
  0   ifconfig [-a] [<name>]  # shows interfaces
  2p  ifconfig <name> up  # brings an interface up
  3   ifconfig <name> down|destroy  # takes an interface down
  3   ifconfig <name> inet|netmask|mtu|alias|hw|ether|promisc [<host>]  # reconfigures an interface
  0   route [-n] [get|print] [<host>]  # shows routes
  3   route [-n] add|del|delete|change|flush [<host>]  # changes where traffic goes
  2p  ifup [-a] <name>  # brings an interface up
  3   ifdown [-a] [<name>]  # takes an interface down
  0   ethtool [-i] [-S] [-k] <name>  # shows a network card's settings
  3   ethtool -s|-K|-G|-L <name>  # changes a network card's settings
  2p  dhclient [-v] [<name>]  # asks for an address
  3   dhclient -r [<name>]  # gives up the machine's address
  3   ifconfig <name> *.*.*.*  # changes an interface's address
