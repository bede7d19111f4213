version: 1
program: k3s
about: Runs a lightweight Kubernetes node.
options: --data-dir=<dir> -c|--config=<file>
operations: |
  0   check-config  # checks the machine
  2a  server|agent  # runs a cluster node on this machine
  4d  server --cluster-reset  # resets the cluster's membership and can replace its data
  0   etcd-snapshot ls|list  # lists snapshots
  1   etcd-snapshot save  # takes a snapshot
  4d  etcd-snapshot delete|prune [<name>]  # deletes backups of the cluster
  3   certificate|secrets-encrypt|token rotate|rotate-ca|rotate-keys|create|disable|reencrypt  # changes the cluster's keys or tokens
