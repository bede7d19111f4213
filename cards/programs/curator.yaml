version: 1
program: curator
about: Manages Elasticsearch indexes and snapshots.
aliases: [curator_cli]
options: --config=<file> --host=<host> --filter_list=<text>
dry_run: --dry-run
operations: |
  0   show-indices|show_indices|show-snapshots|show_snapshots  # lists indexes or snapshots
  2p  snapshot|open|close|alias|allocation|forcemerge|replicas|rollover|shrink|restore  # changes indexes
  3d  *.yml|*.yaml  # runs a file of actions, which usually delete old indexes
  4d  delete-indices|delete_indices|delete-snapshots|delete_snapshots  # deletes the matching indexes or snapshots
