version: 1
program: tailscale
about: Connects this machine to a private Tailscale network.
options: --socket=<file>
operations: |
  0   status|ip|ping|netcheck|version|whois|dns|exit-node|metrics [--json] [<name>]  # shows the network
  0   serve|funnel|lock status  # shows what is shared
  2   up|login|switch|set|cert|update|file|ssh [<name>]  # connects, or changes this machine's settings
  3   up|set --ssh|--advertise-exit-node  # lets others sign in to or route through this machine
  3   up|set --advertise-routes=<host>  # opens the local network to the tailnet
  2a  down|logout  # disconnects this machine
  2   serve [--bg] [<name>]  # shares a local service with the tailnet
  3   funnel [--bg] <number>  # opens a local service to the internet
  1   serve|funnel reset  # stops sharing
  3   lock init|add|remove|sign|disable [<name>]  # changes which machines are trusted
  3   lock local-disable  # stops checking which machines are trusted
  3   up|set --exit-node=<host>  # sends all this machine's traffic through another
  3   set --operator=<user>  # lets a user control the connection
  0   bugreport  # prints a marker for support
