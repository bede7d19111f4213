version: 1
program: borg
about: BorgBackup's deduplicated archives.
options: -r|--repo=<dir> -v|--verbose -s|--stats -p|--progress
dry_run: -n|--dry-run
checked: "1.2.4"
operations: |
  0   list|info|diff|check|repo-list|repo-info|version [<dir>]  # shows or checks the archives
  1   init|repo-create|mount|umount|export-tar [<dir>]  # creates, mounts or exports a repository
  2   create|rename|break-lock|config|import-tar|transfer <name>  # makes or maintains archives
  2da extract <name>  # writes an archive's files over those in this folder
  3d  check --repair <dir>  # repairs the repository, discarding damaged data
  3d  compact|recreate [<dir>]  # erases deleted or excluded data for good
  4d  prune [--keep-daily=<number>] [--keep-last=<number>] [<dir>]  # deletes old archives
  4d  delete|repo-delete [--force] [<name>]  # deletes archives or the whole repository
  3   key export|import|change-passphrase [<dir>]  # shows or changes the repository's key
  2   upgrade|serve|with-lock|benchmark [<dir>]  # maintains or serves a repository
  1   delete --cache-only [<name>]  # deletes the local cache
