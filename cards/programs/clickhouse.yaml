version: 1
suite: clickhouse
about: Client, server and backup tools of ClickHouse.
options: -h|--host=<host> --port=<number> -u|--user=<user> -d|--database=<name> --config=<file>
operations: |
  1   clickhouse server|format|keeper|start|status  # starts a server or formats SQL
  1   clickhouse-server|clickhouse-format  # starts a server or formats SQL
  2p  clickhouse stop|restart|install|benchmark  # interrupts, installs or loads the server
  0   clickhouse-backup list|tables  # lists backups or tables
  1   clickhouse-backup create|download [<name>]  # makes or fetches a backup
  2p  clickhouse-backup upload|create_remote|restore|restore_remote [<name>]  # uploads or loads a backup
  4d  clickhouse-backup restore|restore_remote --rm|--drop <name>  # drops the tables, and replaces them with a backup
  4d  clickhouse-backup delete local|remote <name>  # deletes a backup
