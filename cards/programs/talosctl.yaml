version: 1
program: talosctl
about: Manages Talos Linux nodes.
options: -n|--nodes=<host> -e|--endpoints=<host> --talosconfig=<file> --context=<env>
dry_run: --dry-run
operations: |
  0   get|health|logs|dmesg|version|dashboard|containers|processes|memory|list|ls|stats|events|validate|service|services [<name>]  # looks at a node
  1   gen|config [<name>]  # writes local settings
  0   etcd members|status  # shows etcd's state
  1   etcd snapshot <file>  # saves a snapshot
  3   apply-config|patch|edit|bootstrap|upgrade|upgrade-k8s|rollback|reboot|shutdown|restart [<name>]  # reconfigures or restarts a node
  3   service <name> stop|restart  # stops or restarts a node's service
  3d  etcd leave|remove-member [<name>]  # removes an etcd member
  4d  reset|wipe [<name>]  # wipes a node's disks
  3   get machineconfig|mc|secrets*  # shows the cluster's keys
  3   kubeconfig [<file>]  # fetches administrator credentials
  3   config new <file>  # issues credentials
  3   read|copy /system/state/*|/system/secrets/*  # shows the cluster's keys
