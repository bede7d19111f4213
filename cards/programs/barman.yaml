version: 1
program: barman
about: Backup and recovery manager for PostgreSQL.
options: -c|--config=<file>
operations: |
  0   list-*|show-*|status|check|check-backup|diagnose|replication-status|verify-backup [<name>]  # shows the backups
  2   backup|cron|switch-wal|archive-wal|receive-wal|keep|rebuild-xlogdb [<name>]  # makes or maintains backups
  4d  recover|restore [--remote-ssh-command=<text>] <name> <id> <dir>  # overwrites a data folder with a backup
  4d  delete <name> <id>  # deletes a backup
