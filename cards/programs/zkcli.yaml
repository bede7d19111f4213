version: 1
program: zkcli
about: Reads and changes the nodes of ZooKeeper.
options: -server=<host>
operations: |
  0   ls|get|stat|getAcl <name>  # reads nodes
  2p  create|set <name>  # writes a node
  3   setAcl|reconfig <name>  # changes access or the members
  3d  delete <name>  # deletes a node
  4d  deleteall|rmr <name>  # deletes a whole tree of nodes
