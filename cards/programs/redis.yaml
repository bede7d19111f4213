version: 1
suite: redis
about: Server and tools of Redis and Valkey, and cluster management with redis-cli.
options: -h=<host> -p=<number> -a=<name> -u=<url> -n=<number> --tls
operations: |
  0   redis-cli|valkey-cli --scan|--bigkeys|--memkeys|--hotkeys|--stat|--latency|--latency-history [--pattern=<text>]  # lists keys or statistics
  1   redis-cli|valkey-cli --rdb=<file>  # writes a dump
  2p  redis-cli|valkey-cli --pipe|--eval  # runs a stream of commands or a script
  0   redis-cli|valkey-cli --cluster=check|info|help <host>  # shows the cluster's state
  2p  redis-cli|valkey-cli --cluster=create|add-node|reshard|rebalance|set-timeout|import <host>  # changes the cluster's nodes or slots
  3   redis-cli|valkey-cli --cluster=del-node|fix|call <host>  # removes, repairs or commands the cluster's nodes
  4d  redis-cli|valkey-cli --cluster=call <host> flushall|flushdb  # deletes every key on every node
  1   redis-server|valkey-server|redis-sentinel|valkey-sentinel [--port=<number>] [--daemonize=<name>] [<file>]  # starts a server
  3   redis-server|valkey-server --protected-mode=no  # serves the data to the network with no password
  2p  redis-benchmark|valkey-benchmark [-q]  # writes test keys, and puts the server under load
  0   redis-check-aof|redis-check-rdb|valkey-check-aof|valkey-check-rdb <file>  # checks a data file
  3d  redis-check-aof|valkey-check-aof --fix <file>  # cuts off the log at its first error
