version: 1
program: wal-g
about: Backups and log archiving for PostgreSQL and other databases.
options: --config=<file>
operations: |
  0   backup-list|wal-show|wal-verify [<name>]  # shows the backups
  2   backup-push|wal-push|wal-fetch|backup-mark|copy [<dir>]  # makes or marks a backup
  3d  backup-fetch <dir> <name>  # writes a backup into a data folder
  0   delete retain|before|target|garbage|everything [<name>]  # shows what would be deleted
  4d  delete retain|before|target|garbage|everything --confirm [<name>]  # deletes backups
  0   st ls|check [<dir>]  # shows the storage
  4d  st rm <file>  # deletes backup files
  1   backup-fetch /tmp/* <name>  # restores a backup into a scratch folder
