version: 1
program: minikube
about: Runs a local Kubernetes cluster.
options: -p|--profile=<name>
operations: |
  0   status|ip|logs|version|docker-env|update-check  # shows the cluster's state
  0   addons|profile|image|node|service|config list|ls|view|get  # lists parts of the cluster
  1   start|stop|pause|unpause|dashboard|service|tunnel|mount|cp|addons|image|config|profile|node|update-context [--driver=<name>] [<name>]  # runs or adjusts the local cluster
  3d  [node] delete [--all] [--purge] [<name>]  # deletes the local cluster or a node, with its data
