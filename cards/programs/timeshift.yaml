version: 1
program: timeshift
about: Takes and restores system snapshots.
options: --snapshot=<name> --comments=<text> --tags=<name> --yes --scripted
operations: |
  0   --list|--list-snapshots|--list-devices  # lists snapshots
  1   --create|--check  # takes a snapshot
  4d  --restore  # overwrites the system with a snapshot
  3d  --delete  # deletes a snapshot
  4d  --delete-all  # deletes every snapshot
