version: 1
program: rclone
about: Copies and syncs files with cloud storage.
options: --config=<file> -P|--progress -v|--verbose --exclude=<text> --include=<text> --transfers=<number> --min-age=<name>
dry_run: -n|--dry-run
checked: "1.60.1"
operations: |
  0   ls|lsd|lsl|lsf|lsjson|tree|size|about|cat|check|cryptcheck|md5sum|sha1sum|hashsum|listremotes|version|ncdu [<dir>]  # lists or reads files
  2p  copy|copyto|copyurl|mkdir|touch|rcat|rmdir|rmdirs|mount|settier <dir>  # copies files or changes folders
  2a  move|moveto <dir> <dir>  # moves files, and removes them from the source
  3d  sync|bisync <dir> <dir>  # makes the destination match, deleting its other files
  3d  deletefile <file>  # deletes a file
  3d  cleanup|dedupe <dir>  # deletes old versions or duplicates
  4d  delete|purge [--rmdirs] <dir>  # deletes every file under a path
  3   link <file>  # makes a public link
  3   serve <name> <dir>  # serves files over the network
  0   config file|paths|providers|redacted  # shows the settings without secrets
  1   config create|update|reconnect|delete <name>  # changes a remote's settings
  3   config show|dump [<name>]  # shows the remotes' credentials
  0   checksum|cryptdecode|obscure|completion [<name>]  # checks files or encodes a name
  2p  rc|rcd|backend|selfupdate|test [<name>]  # runs a control or storage command
  3   authorize <name>  # shows a new access token
  1   copy|copyto *:* .|./*|/tmp/*  # downloads files
  4d  backend cleanup-hidden|cleanup <dir>  # deletes old versions for good
  3   backend versioning|lifecycle <dir> <text>  # changes how old files are kept
