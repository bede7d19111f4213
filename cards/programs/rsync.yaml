version: 1
program: rsync
about: Copies and mirrors files locally or over SSH.
options: -a|--archive -v|--verbose -z|--compress -r|--recursive -P --progress -e|--rsh=<text> --exclude=<text> --include=<text> --exclude-from=<file>
dry_run: -n|--dry-run --list-only
checked: "3.5.0"
operations: |
  1   <dir> <dir>  # copies files
  2p  <dir> *:*  # copies files to another machine
  3d  --delete|--del|--delete-before|--delete-during|--delete-delay|--delete-after|--delete-excluded <dir> <dir>  # makes the destination match, deleting its other files
  2ap --remove-source-files <dir> <dir>  # moves files, and removes them from the source
