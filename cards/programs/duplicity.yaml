version: 1
program: duplicity
about: Encrypted incremental backups.
options: --encrypt-key=<id> --no-encryption
dry_run: --dry-run
checked: "0.8.22"
operations: |
  0   collection-status|list-current-files|verify <url>  # shows or checks the backups
  2   full|incremental|incr|backup|restore <dir> <url>  # makes or restores a backup
  3d  restore --force <url> <dir>  # overwrites files with a backup
  0   remove-*|cleanup <url>  # shows what would be deleted
  4d  remove-* --force <url>  # deletes old backups
  2d  cleanup --force <url>  # deletes the files of failed backups
