version: 1
program: virsh
about: Manages libvirt virtual machines, storage and networks.
options: -c|--connect=<url>
checked: "9.0.0"
operations: |
  0   list|dominfo|domstate|domstats|domblklist|domiflist|domifaddr|dumpxml|nodeinfo|version|*-list|*-info|*-dumpxml [--all] [<name>]  # shows machines and storage
  2p  start|resume|define|create|edit|autostart|setmem|setvcpus|attach-*|snapshot-create*|net-start|net-define|pool-start|vol-create*|console <name>  # starts or changes a machine
  2p  shutdown|reboot|suspend|save|migrate|detach-* <name>  # stops, restarts or moves a machine
  3   destroy|reset|net-destroy|pool-destroy <name>  # cuts a machine, network or pool off at once
  3d  undefine|net-undefine|pool-undefine|snapshot-delete|snapshot-revert <name>  # deletes a definition or snapshot, or reverts to one
  4d  undefine --remove-all-storage|--wipe-storage <name>  # deletes a machine and its disks
  4d  vol-delete|vol-wipe|pool-delete <name>  # erases a disk or storage pool
