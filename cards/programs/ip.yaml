version: 1
program: ip
about: Shows and changes Linux addresses, links, routes and network namespaces.
options: -4 -6 -br|-brief -j|-json -s -o -d -c -n|-netns=<name>
checked: "6.1.0"
operations: |
  3   a|addr|address a|add|change|replace|d|del|delete <host>  # changes the machine's addresses
  3   r|ro|route|ru|rule a|add|change|replace|append|d|del|delete <host>  # changes where traffic goes
  3d  a|addr|address|r|ro|route|rule flush [<name>]  # removes addresses or routes, which cuts the machine off
  2p  l|link|netns|tuntap|tunnel add <name>  # creates a virtual link or namespace
  3   l|link set <name>  # reconfigures a network link
  2p  l|link set <name> up  # brings a network link up
  2p  l|link set dev <name> up  # brings a network link up
  3   l|link set [dev] <name> down  # takes a network link down
  3   l|link|netns|tuntap|tunnel del|delete <name>  # deletes a link or namespace
  2   n|neigh|neighbor|neighbour add|change|del|replace|flush <host>  # changes the neighbour cache
  2   netns exec <name> <text>  # runs a command in a network namespace
  0x  a|addr|address|l|link|r|ro|route|n|neigh|neighbor|neighbour|ru|rule|netns|maddr|maddress|tunnel|monitor|netconf|stats  # shows the network configuration
  0   a|addr|address|l|link|r|ro|route|n|neigh|neighbor|neighbour|ru|rule|netns|maddr|maddress|tunnel|netconf|stats show|sh|list|ls|get [<name>]  # shows the network configuration
