version: 1
program: kopia
about: Encrypted snapshots and backups.
options: --config-file=<file>
dry_run: --dry-run
operations: |
  0   <group> list|ls|show|status|verify|estimate|info|stats [<dir>]  # shows the backups
  1   repository|repo create|connect|disconnect [<name>]  # creates or opens a repository
  1   mount|diff|ls [<id>]  # browses a snapshot
  2   snapshot|policy|maintenance create|set|run|pin|restore [<dir>]  # makes, restores or maintains snapshots
  2d  restore <id> <dir>  # writes a snapshot's files into a folder
  0   snapshot delete|expire [<id>]  # shows what would be deleted
  4d  snapshot delete|expire --delete [<id>]  # deletes backups
  4d  blob|content|manifest delete|rm <id>  # deletes data that backups need
  3   repository|repo change-password  # changes the repository's password
  3d  policy set --keep-latest|--keep-hourly|--keep-daily|--keep-weekly|--keep-monthly|--keep-annual=<number>  # changes how many backups are kept
  3   repository|repo status -s|--reconnect-token-with-password  # shows the repository's password
