version: 1
program: kops
about: Creates and manages Kubernetes clusters on cloud machines.
options: --name=<env> --state=<bucket>
operations: |
  0   get|validate|version [<name>]  # shows clusters
  0   update|rolling-update|upgrade|delete cluster [<name>]  # shows what would change
  2p  create|edit|replace [-f=<file>] [<name>]  # changes a cluster's specification
  3   update|rolling-update|upgrade cluster -y|--yes [<name>]  # changes or replaces the cluster's machines
  3   export kubeconfig|kubecfg [--admin] [<name>]  # issues credentials for the cluster
  3d  delete instancegroup|ig|instance|secret <name>  # deletes a part of the cluster
  4d  delete cluster -y|--yes [<name>]  # deletes the cluster with its machines and volumes
  3   get secrets|secret -o|--output=plaintext  # shows the cluster's secrets
