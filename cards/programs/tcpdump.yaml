version: 1
program: tcpdump
about: Captures network packets.
options: -i|--interface=<name> -c=<number> -s=<number> -n -nn -v
checked: "4.99.3"
operations: |
  2   [-w=<file>] [<text>]  # captures network traffic
  2a  -A|-X [<text>]  # shows the contents of network traffic
  0   -r=<file> [<text>]  # reads a saved capture
  0   -D|--list-interfaces  # lists interfaces
