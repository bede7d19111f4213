version: 1
suite: drives
about: Inspects, tests and erases drives with smartctl, hdparm, nvme, blkdiscard, badblocks and losetup.
operations: |
  4d  blkdiscard [-f] [-s|--secure] [-z] <device>  # discards everything on the device
  0   hdparm -I|-i|-t|-T|-C|-g <device>  # shows a drive's details or speed
  3   hdparm -W|-S|-B=<number> <device>  # changes a drive's cache or power settings
  4d  hdparm --security-erase|--security-erase-enhanced|--security-set-pass=<text> <device>  # erases or locks the whole drive
  0   nvme list|list-ns|list-subsys|id-ctrl|id-ns|smart-log|error-log|fw-log|sanitize-log|get-feature|discover [<device>]  # shows NVMe drives
  4d  nvme format|sanitize|delete-ns|write-zeroes|write [-f|--force] <device>  # erases the drive's data
  3   nvme fw-download|fw-commit|reset|set-feature|create-ns|attach-ns|detach-ns|connect|disconnect|disconnect-all [<device>]  # reconfigures or disconnects a drive
  0   badblocks [-s] [-v] <device>  # reads a device for bad blocks
  4d  badblocks -w [-s] [-v] <device>  # overwrites the whole device with test patterns
  0   smartctl [-a|--all] [-H] [-i] [-x] [--scan] [<device>]  # shows a drive's health
  1   smartctl -t|--test=<name> <device>  # starts a drive's self-test
  0   losetup [-a|--all] [-l|--list] [-f]  # lists loop devices
  2   losetup [-f|--find] [--show] [-P] <file>  # attaches a file as a device
  2   losetup -d|--detach <device>  # detaches a loop device
  3   losetup -D|--detach-all  # detaches every loop device
  3d  badblocks -n <device>  # rewrites every block of a device to test it
