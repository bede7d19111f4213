version: 1
program: zpool
about: Manages ZFS storage pools and their disks.
options: -o=<pair> -v
operations: |
  0   list|status|iostat|get|history|events|version [<name>]  # shows pools
  1   scrub|trim|sync|clear|checkpoint|resilver|wait <name>  # checks or tidies a pool
  2p  import|online|reopen [<name>]  # brings a pool or disk online
  4d  create [-f] <name> <device>  # builds a pool over what the disks hold
  4d  destroy [-f] <name>  # deletes the pool and every dataset in it
  4d  labelclear [-f] <device>  # erases a disk's pool label
  3   add|attach|detach|remove|replace|offline|split|export|set|upgrade|reguid [-f] <name>  # changes a pool's disks or settings
  0   create -n <name> <device>  # shows the pool that would be built
