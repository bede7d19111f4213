version: 1
program: knife
about: Manages a Chef server and its nodes.
options: -c|--config=<file> -E|--environment=<env> -F|--format=<name> -y|--yes
operations: |
  0   status|search|diff [<name>]  # shows nodes
  0   node|cookbook|role|environment|client|user|data [bag] list|show [<name>]  # shows objects
  2p  node|cookbook|role|environment|data [bag] create|edit|upload|from|run_list <name>  # changes objects on the server
  2p  upload|bootstrap <name>  # uploads objects or enrols a machine
  3   ssh|exec <name>  # runs a command on many nodes
  3   vault show <name>  # shows secrets
  3d  node|cookbook|role|environment|client|user|data [bag] delete <name>  # deletes an object
  4d  node|cookbook|role|client bulk delete <name>  # deletes every matching object
