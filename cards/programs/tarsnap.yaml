version: 1
program: tarsnap
about: Encrypted online backups.
options: -f=<name> --keyfile=<file> --cachedir=<dir>
dry_run: --dry-run
operations: |
  0   --list-archives|--print-stats|-t  # lists archives
  2   -c|--fsck [<dir>]  # makes or checks a backup
  2d  -x  # writes an archive's files over those in this folder
  4d  -d  # deletes a backup
  4d  --nuke  # deletes every backup
