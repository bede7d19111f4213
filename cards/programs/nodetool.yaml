version: 1
program: nodetool
about: Administration of Cassandra and ScyllaDB nodes.
options: -h|--host=<host> -p|--port=<number> -u|--username=<user> -pw|--password=<name> -pwf|--password-file=<file>
operations: |
  0   status|info|ring|version|describe*|get*|status*|*stats|*histograms|compactionhistory|gossipinfo|listsnapshots [<name>]  # shows the cluster's state
  1   snapshot|flush [-t=<name>] [<name>]  # writes data to disk
  2p  repair|compact|cleanup|garbagecollect|rebuild|rebuild_index|upgradesstables|refresh|import|set*|enable*|invalidate*|stop [<name>]  # runs maintenance, or changes a setting
  3   drain|stopdaemon|disablebinary|disablegossip  # takes the node out of service
  3   decommission|removenode|move [<id>]  # removes or moves a node
  3d  scrub|truncatehints [<name>]  # discards corrupt rows or undelivered writes
  3d  clearsnapshot [-t=<name>]  # deletes a snapshot
  4d  clearsnapshot --all  # deletes every snapshot
  4d  assassinate <host>  # removes a node without copying its data
