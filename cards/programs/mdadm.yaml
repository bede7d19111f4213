version: 1
program: mdadm
about: Builds and manages Linux software RAID arrays.
options: -v|--verbose -l|--level=<number> -n|--raid-devices=<number>
checked: "4.2"
operations: |
  0   -D|--detail|-E|--examine|-Q|--query [-s|--scan] [<device>]  # shows an array
  4d  -C|--create|-B|--build <device>  # builds a new array over what the disks hold
  2p  -A|--assemble [-s|--scan] [<device>]  # starts an existing array
  3d  -a|--add|--re-add <device>  # overwrites a disk to add it to an array
  3   -f|--fail|-r|--remove|--replace <device>  # takes a disk out of an array
  3   -S|--stop <device>  # stops an array
  3   -G|--grow <device>  # reshapes an array
  4d  --zero-superblock <device>  # erases a disk's RAID metadata
