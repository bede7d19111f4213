version: 1
program: cilium
about: Installs and inspects Cilium cluster networking.
options: -n|--namespace=<env> --context=<env> --set=<pair> --version=<version>
operations: |
  0   status|version [--wait]  # shows the network's state
  0   config|clustermesh|encryption|bgp view|status|peers|routes  # shows settings
  1   sysdump  # gathers a report
  2p  install|upgrade  # installs or upgrades the cluster's network
  2p  config|hubble|clustermesh|connectivity set|delete|enable|disable|connect|disconnect|test [<name>]  # changes or tests the network
  4d  uninstall  # removes the network of every pod
