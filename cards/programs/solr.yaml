version: 1
program: solr
about: Runs Apache Solr and manages its collections.
options: -c=<name> -p=<number>
operations: |
  0   status|healthcheck|version  # shows the server's state
  1p  start|create|create_core|create_collection|post  # starts the server, or adds a collection or documents
  2p  stop|restart [-all]  # stops or restarts the server
  4d  delete  # deletes a collection with its documents
  3   auth enable|disable  # switches authentication on or off
  3d  zk rm <name>  # deletes configuration from ZooKeeper
