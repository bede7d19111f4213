version: 1
program: dd
about: Copies raw bytes between files and disks.
checked: "9.1"
several: true
operations: |
  0   if=* [count=1]  # reads bytes
  1   [if=*] of=*  # writes bytes to a file
  4d  of=/dev/sd*|of=/dev/nvme*|of=/dev/vd*|of=/dev/xvd*|of=/dev/hd*|of=/dev/disk*|of=/dev/rdisk*|of=/dev/mmcblk*|of=/dev/mapper/*|of=/dev/md*|of=/dev/dm-*|of=/dev/vg*  # overwrites the disk and all that is on it
  3d  of=/etc/*|of=/boot/*|of=/var/lib/*|of=/var/log/*|of=/usr/*|of=*.db|of=*.sqlite*  # overwrites a system file or a database
