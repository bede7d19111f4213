version: 1
program: istioctl
about: Installs and inspects the Istio service mesh.
options: -n|--namespace=<env> --context=<env> -f|--filename=<file> --set=<pair>
dry_run: --dry-run
operations: |
  0   analyze|version|proxy-status|ps|proxy-config|pc|validate|kube-inject|manifest|profile [<name>]  # inspects the mesh
  1   dashboard|bug-report [<name>]  # opens a dashboard or gathers a report
  2p  [manifest] install|upgrade [-y]  # installs or upgrades the mesh
  2p  tag|waypoint set|apply|remove|delete [<name>]  # changes how traffic is handled
  3   create-remote-secret  # shows credentials for the cluster
  3d  uninstall [-y]  # removes a control plane
  4d  uninstall --purge [-y]  # removes the mesh and all its settings
