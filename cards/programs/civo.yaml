version: 1
program: civo
about: Manages Civo instances, clusters and databases.
options: --region=<name> -y|--yes -o|--output=<name>
operations: |
  0   <name> ls|list|show [<name>]  # lists or shows resources
  2p  <name> create|update|scale|start|stop|reboot [<name>]  # creates or changes a resource
  3   kubernetes|k8s|apikey|database|db config|show|credential [<name>]  # shows credentials
  3d  <name> remove|rm|delete <name>  # deletes a resource
  4d  kubernetes|k8s|database|db|volume|objectstore remove|rm|delete <name>  # deletes a cluster or a store with its data
