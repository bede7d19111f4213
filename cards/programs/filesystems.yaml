version: 1
suite: filesystems
about: Formats, checks, repairs and resizes file systems with mkfs, fsck and the ext and XFS tools.
operations: |
  4d  mkfs|mkfs.ext4|mkfs.ext3|mkfs.ext2|mke2fs|mkfs.xfs|mkfs.btrfs|mkfs.vfat|mkfs.fat|mkfs.exfat|mkfs.ntfs|mkfs.f2fs|mkdosfs|newfs [-t=<name>] [-F|-f] [-L=<name>] <device>  # formats the device, which erases all that is on it
  1   mkfs|mkfs.ext4|mke2fs|mkfs.xfs|mkfs.btrfs|mkfs.vfat|mkfs.fat [-F] *.img  # formats an image file
  4d  mkswap [-f] <device>  # turns the device into swap, which erases what is on it
  2   mkswap *swapfile|*swap.img  # prepares a swap file
  3   fsck|e2fsck|fsck.ext4|fsck.vfat|xfs_repair|ntfsfix [-y] [-f] [-p] <device>  # repairs a file system, and may discard damaged files
  0   fsck|e2fsck|fsck.ext4|fsck.vfat|xfs_repair -n|-N [-f] <device>  # checks a file system without changing it
  4d  xfs_repair -L <device>  # discards the file system's log, with the changes in it
  3   resize2fs|xfs_growfs [-p] [-M] <device>  # resizes a file system
  0   tune2fs -l <device>  # shows a file system's settings
  3   tune2fs [-m=<number>] [-O=<name>] [-L=<name>] [-U=<id>] <device>  # changes a file system's settings
  0   dumpe2fs|xfs_info [-h] <device>  # shows a file system's layout
  1   fstrim [-a] [-v] [<dir>]  # releases unused blocks
  0   mke2fs|mkfs.ext4|mkfs.ext3|mkfs.ext2 -n <device>  # shows what would be made
  0   resize2fs -P <device>  # shows a file system's least size
