version: 1
program: kubeadm
about: Sets up and upgrades the nodes of a Kubernetes cluster.
options: --config=<file> --kubeconfig=<file>
dry_run: --dry-run
operations: |
  0   version|config [<name>]  # shows the version or settings
  0   upgrade plan|diff  # shows what an upgrade would do
  0   certs check-expiration  # shows when certificates expire
  3   init|join [<name>]  # makes this machine a cluster node
  3   upgrade apply|node [<version>]  # upgrades the control plane or node
  3   certs renew <name>  # replaces cluster certificates
  3   token create|list [--print-join-command]  # shows a token that lets machines join
  3d  token delete <id>  # revokes a join token
  4d  reset [-f|--force]  # wipes this node's cluster state, with its etcd data
  3   kubeconfig user  # issues credentials for the cluster
