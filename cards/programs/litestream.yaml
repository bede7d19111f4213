version: 1
program: litestream
about: Streams backups of SQLite databases.
options: -config=<file>
operations: |
  0   databases|generations|snapshots|wal|ltx|status|version [<file>]  # shows the backups
  2   replicate [<file>]  # copies a database to storage as it changes
  1   restore [-o=<file>] [-if-replica-exists] <url>  # restores a backup to a new file
