version: 1
program: azcopy
about: Copies data to and from Azure Storage.
dry_run: --dry-run
operations: |
  0   list|ls|env [<url>]  # lists blobs or settings
  1   login|logout|jobs [<name>]  # changes the local login or jobs
  2p  copy|cp|sync|make|set-properties|bench [--recursive] <url>  # copies or changes blobs
  3d  sync --delete-destination=true <dir> <url>  # makes the destination match, deleting its other files
  3d  remove|rm <url>  # deletes a blob
  4d  remove|rm --recursive <url>  # deletes every blob under a path
  1   copy|cp [--recursive] <url> .|./*|/tmp/*  # downloads blobs
