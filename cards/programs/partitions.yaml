version: 1
suite: partitions
about: Lists and rewrites disk partition tables with fdisk, sfdisk, sgdisk, parted and wipefs.
operations: |
  0   fdisk|sfdisk|gdisk|parted -l|--list <device>  # lists partitions
  0   fdisk|sfdisk|gdisk|parted -l|--list  # lists partitions
  4d  fdisk|sfdisk|gdisk|cfdisk <device>  # rewrites a disk's partition table
  0   sfdisk -d|--dump|-J|--json|-V|--verify|-F|--list-free|-n|--no-act <device>  # shows a partition table
  4d  sfdisk --delete <device>  # deletes partitions
  0   sgdisk -p|--print|-v|--verify|-P|--pretend <device>  # shows a partition table
  4d  sgdisk -Z|--zap-all|-z|--zap|-o|--clear <device>  # destroys a disk's partition table
  4d  sgdisk -d|--delete=<number> <device>  # deletes a partition
  3   sgdisk -n|--new|-t|--typecode|-c|--change-name=<text> <device>  # adds or changes a partition
  0   parted [-s|--script] <device> print [free]  # shows a partition table
  4d  parted [-s|--script] <device> mklabel|mktable <name>  # replaces the partition table, which loses every partition
  4d  parted [-s|--script] <device> rm <number>  # deletes a partition
  3   parted [-s|--script] <device> mkpart|resizepart|set|name|toggle <text>  # adds or changes a partition
  0   wipefs <device>  # lists file system signatures
  4d  wipefs -a|--all [-f|--force] <device>  # erases the signatures, which makes the disk's data unreachable
  4d  wipefs -o|--offset=<number> <device>  # erases a file system's signature
  0   wipefs -n|--no-act -a|--all <device>  # shows what would be erased
  3   growpart <device> <number>  # grows a partition
  1   partprobe [<device>]  # rereads partition tables
  1   fdisk|sfdisk|gdisk *.img  # partitions an image file
  1   sgdisk -Z|--zap-all|-z|--zap|-o|--clear *.img  # clears an image file's partitions
  1   parted [-s|--script] *.img mklabel|mktable|mkpart <name>  # partitions an image file
  1   wipefs -a|--all *.img  # clears an image file
  4d  sgdisk -l|--load-backup=<file> <device>  # replaces a disk's partition table
