version: 1
program: snapper
about: Takes, compares and rolls back file system snapshots.
options: -c|--config=<name>
checked: "0.10.4"
operations: |
  0   list|ls|list-configs|get-config|status|diff [<number>]  # shows snapshots
  1   create|modify [-d|--description=<text>]  # takes or labels a snapshot
  3d  delete|remove|rm|cleanup <number>  # deletes snapshots
  3d  rollback|undochange [<number>]  # puts files back as they were in a snapshot
  2   create-config|set-config <text>  # changes how snapshots are kept
  4d  delete-config  # deletes a configuration and all its snapshots
