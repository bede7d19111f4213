version: 1
program: eksctl
about: Creates and manages Amazon EKS clusters.
options: --cluster=<env> -n|--name=<name> -r|--region=<name> -p|--profile=<env> -f|--config-file=<file> --approve
dry_run: --dry-run
operations: |
  0   get|info|version [<name>]  # shows clusters and their parts
  1   utils write-kubeconfig|describe-*  # sets up the client or shows details
  2ap create|enable <name>  # creates a cluster or a part of one, which costs money
  3   create iamidentitymapping|iamserviceaccount|accessentry|podidentityassociation  # grants access
  2p  scale|update|set|unset <name>  # changes a node group or add-on
  3   upgrade|drain <name>  # upgrades the cluster or evicts its pods
  3d  delete <name>  # deletes a part of the cluster
  4d  delete cluster  # deletes the cluster and all its workloads
