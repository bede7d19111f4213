version: 1
program: rpk
about: Command line of Redpanda and Kafka clusters.
options: --brokers=<host> -X=<pair> --profile=<env>
operations: |
  0   <group> list|ls|describe|info|health|consume|status|metadata [<name>]  # shows topics, groups or messages
  0   cluster config get|export|status [<name>]  # shows settings
  1   container|profile start|stop|create|use|set [<name>]  # runs a local cluster or changes a profile
  2p  topic create|produce|add-partitions|alter-config <name>  # creates, changes or writes to a topic
  2p  cluster config|maintenance set|import|edit|enable|disable [<name>]  # changes the cluster
  3d  topic alter-config --set=retention* <name>  # changes how long messages are kept
  3d  group seek|delete|offset-delete <name>  # moves or deletes a group's offsets
  3   security acl|user|role create|delete|update|assign [<name>]  # changes who has access
  0   security acl|user|role list  # shows who has access
  3   acl create|delete  # changes who has access
  3   redpanda admin brokers decommission <id>  # removes a broker
  3d  container purge  # deletes the local cluster's data
  4d  topic delete|trim-prefix [-r|--regex] <name>  # deletes a topic's messages
