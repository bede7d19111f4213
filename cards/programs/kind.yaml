version: 1
program: kind
about: Runs local Kubernetes clusters in containers.
options: -n|--name=<name> --kubeconfig=<file>
operations: |
  0   get|version [<name>]  # lists clusters or nodes
  3   get kubeconfig  # shows the cluster credentials
  1   create|load|export|build [--config=<file>] <name>  # creates a local cluster or moves files to or from it
  3d  delete cluster|clusters [-A|--all] [<name>]  # deletes a local cluster and its data
