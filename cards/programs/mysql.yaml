version: 1
suite: mysql
about: Client and server programs of MySQL and MariaDB, such as mysqladmin and mysqldump.
options: -h|--host=<host> -P|--port=<number> -u|--user=<user> -p|--password -S|--socket=<file> --defaults-file=<file> --defaults-extra-file=<file>
operations: |
  0   mysqlshow|mariadb-show|mysqlbinlog|mariadb-binlog|mysqldumpslow|mysql_config [<name>]  # shows databases or logs
  1   mysqldump|mariadb-dump|mysqlpump [--single-transaction] [-A|--all-databases] [--no-data] [--add-drop-table] [<name>]  # writes a dump
  3d  mysqldump|mariadb-dump --delete-master-logs|--delete-source-logs [<name>]  # writes a dump, and deletes the binary logs
  0   mysqladmin|mariadb-admin ping|status|extended-status|processlist|proc|variables|version  # shows the server's state
  1p  mysqladmin|mariadb-admin create <name>  # creates a database
  2p  mysqladmin|mariadb-admin flush-*|reload|refresh|kill|start-slave|stop-slave|start-replica|stop-replica  # ends sessions, or reloads part of the server
  2ap mysqladmin|mariadb-admin shutdown  # stops the server
  3   mysqladmin|mariadb-admin password [<name>]  # changes the account's password
  4d  mysqladmin|mariadb-admin drop [-f|--force] <name>  # drops the database
  0   mysqlcheck|mariadb-check [-A|--all-databases] [<name>]  # checks tables
  2p  mysqlcheck|mariadb-check -r|--repair|--auto-repair|-o|--optimize [<name>]  # rebuilds tables while it locks them
  2p  mysqlimport|mariadb-import [--local] <name> <file>  # loads rows from files
  4d  mysqlimport|mariadb-import -d|--delete <name> <file>  # empties the table, and loads rows from a file
  2p  mysql_upgrade|mariadb-upgrade|mysql_secure_installation|mariadb-secure-installation|mysqlslap|mariadb-slap  # changes the server, or puts it under load
  1   mysqld|mariadbd|mysqld_safe|mariadbd-safe|mysql_install_db|mariadb-install-db [--datadir=<dir>]  # sets up or starts a server
  3   mysqld|mariadbd|mysqld_safe|mariadbd-safe --skip-grant-tables  # starts the server with no password checks
  1   xtrabackup|mariabackup|mariadb-backup [--backup] [--prepare] [--target-dir=<dir>]  # makes or prepares a backup
  3d  xtrabackup|mariabackup|mariadb-backup --copy-back|--move-back  # puts a backup in place of the server's data
  3   mysqldump|mariadb-dump mysql [user]  # writes out the accounts with their password hashes
