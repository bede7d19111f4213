version: 1
suite: mounts
about: Mounts and unmounts file systems and swap.
operations: |
  0   mount [-l] [-t|--types=<name>]  # lists mounts
  2p  mount [-t|--types=<name>] [-o|--options=<text>] [--bind] <device> [<dir>]  # mounts a file system
  2p  mount -a|--all  # mounts everything in fstab
  3   mount -o|--options=remount|remount,*|*,remount|*,remount,* <dir>  # changes how a mounted file system may be used
  2p  umount [-R] <dir>  # unmounts a file system
  3   umount -f|--force|-l|--lazy <dir>  # unmounts a file system that is in use
  3   umount -a|--all  # unmounts every file system
  1   fusermount|fusermount3 -u <dir>  # unmounts one of the user's file systems
  0   mountpoint [-q] <dir>  # checks for a mount
  0   swapon [-s|--show]  # lists swap
  2   swapon [-a] <file>  # turns swap on
  3   swapoff [-a|--all] [<file>]  # turns swap off, which can exhaust memory
