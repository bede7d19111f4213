version: 1
program: k3d
about: Runs local k3s clusters in containers.
options: --verbose
operations: |
  0   cluster|node|registry list|ls|get [<name>]  # lists clusters, nodes or registries
  1   cluster|node|registry create|start|stop|edit [<name>]  # creates, starts or stops a local cluster
  1   image|kubeconfig import|merge [<name>]  # loads images or sets up the client
  3   kubeconfig get [<name>]  # shows the cluster credentials
  3d  cluster|node|registry delete|rm|del [-a|--all] [<name>]  # deletes a local cluster, node or registry with its data
