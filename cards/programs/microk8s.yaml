version: 1
program: microk8s
about: Runs a small Kubernetes cluster from a snap.
operations: |
  0   status|version|inspect [--wait-ready]  # shows the cluster's state
  2p  start|stop|enable [<name>]  # starts or stops the cluster, or adds an add-on
  3d  disable <name>  # removes an add-on and its resources
  3   config|add-node  # shows cluster credentials
  3   join|leave|remove-node|refresh-certs [<name>]  # changes the cluster's members or certificates
  4d  reset [--destroy-storage]  # deletes everything in the cluster
