version: 1
suite: proxmox
about: Manages Proxmox virtual machines and containers.
operations: |
  0   qm|pct list|status|config|listsnapshot|pending [<number>]  # shows guests
  2p  qm|pct create|clone|start|resume|set|snapshot|resize|migrate|template|unlock|enter|exec <number>  # creates, starts or changes a guest
  2p  qm|pct shutdown|reboot|suspend <number>  # shuts down or restarts a guest
  3   qm|pct stop|reset <number>  # cuts a guest off at once
  3d  qm|pct rollback|delsnapshot|restore <number>  # reverts a guest or deletes a snapshot
  4d  qm|pct destroy|des [--purge] <number>  # deletes a guest and its disks
