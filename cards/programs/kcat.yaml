version: 1
program: kcat
about: Reads and writes Kafka messages.
aliases: [kafkacat]
options: -b=<host> -t=<name> -X=<pair> -p=<number>
operations: |
  0   -C|-L|-Q [-e] [-o=<name>] [-c=<number>]  # reads messages or metadata
  2p  -P [<file>]  # publishes messages
  2p  -G=<name> <name>  # reads messages, and moves the group's offsets
