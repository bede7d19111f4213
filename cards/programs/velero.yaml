version: 1
program: velero
about: Backs up and restores Kubernetes clusters.
options: -n|--namespace=<env> --kubecontext=<env> --confirm
operations: |
  0   <group> get|describe|logs [<name>]  # shows backups or restores
  0   get|describe|version [<name>]  # shows backups or restores
  1   backup download <name>  # downloads a backup
  2   backup|schedule|backup-location|snapshot-location|plugin create|add|set|unpause [<name>]  # makes or schedules a backup
  2p  install  # installs Velero in the cluster
  3   restore create [--from-backup=<name>] [<name>]  # restores resources into the cluster
  2d  restore delete <name>  # deletes the record of a restore
  3   schedule|backup-location delete|pause <name>  # stops future backups
  4d  backup delete [--all] [<name>]  # deletes backups
  4d  delete backup|backups [<name>]  # deletes backups
  3d  uninstall [--force]  # removes Velero and its records
