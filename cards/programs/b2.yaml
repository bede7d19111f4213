version: 1
program: b2
about: Command line for Backblaze B2 storage.
dry_run: --dry-run --dryRun
operations: |
  0   ls|version|list-*|get-bucket [<bucket>]  # lists buckets or files
  0   bucket|file|key list|get|info|cat|url [<bucket>]  # shows buckets or files
  1   file|account download|authorize|clear [<name>]  # downloads a file or changes the login
  2p  file|bucket upload|create|update|hide|unhide|server-side-copy <bucket>  # uploads or changes files
  2p  sync|upload-file <dir> <bucket>  # copies files
  3d  sync --delete <dir> <bucket>  # makes the destination match, deleting its other files
  3d  rm|delete-file-version|delete-bucket <bucket>  # deletes a file or bucket
  4d  rm -r|--recursive [--versions] <bucket>  # deletes every file under a path
  3d  bucket|key delete <name>  # deletes a bucket or key
  3   key create <name>  # creates an access key
  3   account get  # shows the account's key
  4   bucket update <bucket> allPublic  # makes the bucket public
  4   bucket create <bucket> allPublic  # makes a public bucket
