version: 1
program: btrfs
about: Manages Btrfs subvolumes, snapshots and devices.
checked: "6.2"
operations: |
  0   filesystem|fi|subvolume|subvol|sub|device|dev|qgroup|property|scrub|balance|replace show|list|df|du|usage|stats|status|get|get-default [<dir>]  # shows the file system
  1   subvolume|subvol|sub create|snapshot [-r] <dir>  # creates a subvolume or snapshot
  4d  subvolume|subvol|sub delete|del <dir>  # deletes a subvolume or snapshot and its files
  3   subvolume|subvol|sub set-default <id> <dir>  # changes which subvolume is mounted
  2   scrub|balance start|cancel|resume|pause <dir>  # checks or rebalances the data
  2   filesystem|fi defragment|sync|label [-r] <dir>  # tidies or labels the file system
  3   filesystem|fi resize <number> <dir>  # resizes the file system
  3   device|dev add|remove|delete <device> <dir>  # changes the file system's disks
  3d  replace start <device> <dir>  # overwrites a disk to replace another
  2   send|receive|restore|quota <dir>  # copies snapshots or files, or sets quotas
  0   check|inspect-internal <device>  # inspects the file system
  4d  check --repair|--init-extent-tree|--init-csum-tree <device>  # rewrites metadata, which can ruin the file system
  3d  rescue <name> <device>  # rewrites damaged metadata
