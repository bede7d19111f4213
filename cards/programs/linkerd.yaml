version: 1
program: linkerd
about: Inspects the Linkerd service mesh and prints its manifests.
options: -n|--namespace=<env> --context=<env>
operations: |
  0   check|version|diagnostics|identity|authz|viz [<name>]  # inspects the mesh
  0   install|upgrade|uninstall|inject|uninject|prune|profile|install-cni [--crds] [<file>]  # prints manifests without applying them
  3   multicluster link  # prints credentials for the cluster
