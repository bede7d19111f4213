version: 1
program: scw
about: Manages Scaleway instances, databases and clusters.
options: -p|--profile=<env> -o|--output=<name> -c|--config=<file>
operations: |
  0   <name> <name> list|get|wait|list-*|get-* [<name>]  # lists or shows resources
  1   init|login|info|version  # sets up the client
  2p  <name> <name> create|update|start|stop|reboot|deploy|upgrade|backup|attach-*|detach-*|add|set [<name>]  # creates or changes a resource
  3   iam <name> create|update [<name>]  # grants access
  3   secret|k8s version|kubeconfig access|get [<name>]  # shows a secret
  3d  <name> <name> delete|terminate [<name>]  # deletes a resource
  4d  rdb|k8s|block|redis|object instance|database|backup|cluster|volume|snapshot|bucket delete|restore [<name>]  # deletes or overwrites a database, cluster or storage
  3   config get secret-key  # shows the secret key
  3   config dump  # shows the secret key
  1   config get|set <name>  # shows or changes the client's settings
  4d  baremetal server install <id>  # erases a server and installs it anew
  3   info --show-secret  # shows the secret key
