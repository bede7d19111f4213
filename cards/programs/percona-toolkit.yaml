version: 1
suite: percona-toolkit
about: Percona Toolkit for MySQL, with online schema changes, archiving and table sync.
options: --host=<host> --user=<user> --alter=<text> --where=<text> --source=<name>
dry_run: --dry-run
checked: "3.2.1"
operations: |
  0   pt-query-digest|pt-summary|pt-mysql-summary|pt-duplicate-key-checker|pt-index-usage|pt-config-diff|pt-variable-advisor|pt-diskstats|pt-deadlock-logger|pt-visual-explain [<file>]  # reports on the server
  3   pt-show-grants  # shows every account's grants and password hash
  0   pt-online-schema-change|pt-table-sync|pt-kill [--print] [<name>]  # shows what it would do
  2ap pt-online-schema-change --execute <name>  # rebuilds a table with a new definition
  3d  pt-table-sync --execute <name>  # overwrites and deletes rows so that tables match
  3d  pt-archiver [--purge] [--dest=<name>]  # deletes the matching rows from a table
  1   pt-archiver --no-delete  # copies rows
  2ap pt-kill --kill|--kill-query  # ends every matching query
  2p  pt-table-checksum|pt-heartbeat|pt-slave-restart|pt-replica-restart  # writes to or steers the replicas
