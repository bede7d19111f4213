version: 1
program: vultr-cli
about: Manages Vultr instances, storage and clusters.
options: --config=<file> -o|--output=<name>
operations: |
  0   <name> [<name>] list|get|info [<name>]  # lists or shows resources
  2p  <name> [<name>] create|update|start|stop|restart|attach|detach|resize [<name>]  # creates or changes a resource
  3   kubernetes config <id>  # shows the cluster credentials
  3d  <name> [<name>] delete|destroy <id>  # deletes a resource
  4d  database|kubernetes|block-storage|object-storage|snapshot delete|destroy|delete-with-resources <id>  # deletes a database, cluster or storage
  4d  instance reinstall|restore <id>  # overwrites an instance's disk
