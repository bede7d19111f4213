version: 1
suite: lvm
about: Manages LVM physical volumes, volume groups and logical volumes.
options: -y|--yes -v|--verbose
dry_run: --test
checked: "2.03.16"
operations: |
  0   pvs|vgs|lvs|pvdisplay|vgdisplay|lvdisplay|pvscan|vgscan|lvscan|lvmdiskscan [-a] [-o=<name>] [<name>]  # shows volumes
  0   lvm pvs|vgs|lvs|pvdisplay|vgdisplay|lvdisplay|version  # shows volumes
  4d  pvcreate [-f] <device>  # takes over the device, which loses what is on it
  3   vgcreate|vgextend <name> <device>  # puts devices into a volume group
  2p  lvcreate [-s|--snapshot] [-L|--size=<number>] [-l=<number>] [-n|--name=<name>] <name>  # creates a volume or a snapshot
  3   lvextend|pvresize [-r|--resizefs] [-L|--size=<number>] [-l=<number>] <device>  # grows a volume
  4d  lvreduce|lvresize [-r] [-f] [-L|--size=<number>] <device>  # resizes a volume, and loses whatever lies past a new end
  4d  lvremove|vgremove|pvremove [-f|--force] <name>  # deletes volumes and their data
  4d  lvm lvremove|vgremove|pvremove|lvreduce|pvcreate [-f] <name>  # deletes volumes and their data
  3   lvchange|vgchange|pvchange|lvrename|vgrename|vgreduce|pvmove|lvconvert|vgexport|vgimport|vgcfgrestore [-a=<name>] [<name>]  # reconfigures volumes
  4d  lvconvert --merge <name>  # rolls a volume back to a snapshot
  1   vgcfgbackup [<name>]  # saves a group's metadata
  0   vgcfgrestore -l|--list <name>  # lists the saved layouts
