version: 1
program: az aks
about: Manages AKS Kubernetes clusters.
options: -g|--resource-group=<env> -n|--name=<name> --subscription=<env> -o|--output=<name> --query=<text> -l|--location=<name> --ids=<id> -y|--yes --no-wait --only-show-errors --verbose --debug --cluster-name=<env>
operations: |
  0   [<name>] list|show|get-versions|get-upgrades|check-acr|wait  # shows clusters
  1   get-credentials [--overwrite-existing] [-f|--file=<file>] [--context=<name>]  # points the Kubernetes client at a cluster
  1   install-cli|browse  # installs the Kubernetes client or opens the dashboard
  3   get-credentials -a|--admin  # fetches administrator credentials
  2ap [nodepool] create|add|update|scale|start|enable-addons|disable-addons  # creates or changes a cluster
  3   [nodepool] stop|upgrade|rotate-certs|update-credentials  # interrupts the cluster
  3   command invoke [-c|--command=<text>]  # runs a command in the cluster
  3d  nodepool delete  # deletes a node pool
  4d  delete  # deletes the cluster and its workloads
  3   get-credentials -f|--file=-  # prints the cluster credentials
