version: 1
program: zfs
about: Manages ZFS datasets, snapshots and replication.
options: -o=<pair> -t=<name> -H -v
operations: |
  0   list|get|diff|holds|userspace|groupspace|version [-r] [<name>]  # shows datasets
  1   snapshot|snap|bookmark|hold [-r] <name>  # takes or holds a snapshot
  2p  create|clone|mount|promote|load-key [-p] [<name>]  # creates or mounts a dataset
  2   send [-R] [-i=<name>] <name>  # writes out a snapshot
  2p  receive|recv <name>  # receives a snapshot
  4d  receive|recv -F <name>  # overwrites a dataset with the one received
  3   set|inherit|rename|unmount|umount|share|unshare|allow|unallow|release|change-key|unload-key|upgrade <name>  # changes a dataset's settings or access
  4d  destroy [-f] <name>  # deletes a dataset and its files
  3d  destroy *@*  # deletes a snapshot
  4d  destroy -r|-R <name>  # deletes a dataset or snapshot with all that descends from it
  0   destroy -n [-r] <name>  # shows what would be deleted
  0   destroy -n [-r] *@*  # shows what would be deleted
  0   destroy -n -r|-R <name>  # shows what would be deleted
  0   destroy -n -r|-R *@*  # shows what would be deleted
  4d  rollback [-r|-R] [-f] <name>  # discards everything written since the snapshot
