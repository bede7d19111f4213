version: 1
program: nc
about: Opens raw TCP and UDP connections and listeners.
aliases: [netcat, ncat]
options: -w=<number> -q=<number> -v -n -u
operations: |
  0   -z <host> <number>  # checks whether a port is open
  0   -z localhost|127.0.0.1 <number>  # checks whether a local port is open
  2   <host> <number>  # exchanges raw data with a host
  1   localhost|127.0.0.1 <number>  # exchanges raw data with a local port
  2   -l|--listen [-k] [-p] <number>  # listens on a port
  4   -e|--exec|-c|--sh-exec=<file> [-l] [<host>]  # hands a program or shell to whoever is at the other end
