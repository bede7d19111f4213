version: 1
program: socat
about: Relays data between sockets, files and programs.
options: -d -v -u -T=<number>
operations: |
  2   <name> <name>  # relays data between two ends
  2a  tcp-listen:*|tcp4-listen:*|tcp-l:*|udp-listen:* <name>  # opens a port and forwards it
  4   exec:*|system:* <name>  # hands a program or shell to whoever is at the other end
  4   tcp-listen:*|tcp4-listen:*|tcp-l:* unix*docker.sock  # opens control of Docker, and so of the machine, to the network
