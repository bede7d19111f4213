version: 1
suite: postgres
about: Client and server programs of PostgreSQL, such as psql, pg_dump, pg_restore and dropdb.
options: -h|--host=<host> -p|--port=<number> -U|--username=<user> -d|--dbname=<name> -D|--pgdata=<dir> -v|--verbose -w|--no-password
checked: "15.18"
operations: |
  0   psql -l|--list  # lists the databases
  0   pg_isready|pg_config|pg_lsclusters|pg_controldata|pg_waldump|pg_verifybackup|pg_amcheck  # shows the server's state
  1   pg_dump [-f|--file=<file>] [-F|--format=<name>] [-t|--table=<name>] [-s|--schema-only] [-c|--clean] [--if-exists] [-C|--create] [-a|--data-only] [--no-acl] [--no-owner] [<name>]  # writes a dump of a database
  1   pg_dumpall|pg_basebackup [-f|--file=<file>] [--clean]  # writes a backup of the server
  1p  createdb [-O|--owner=<user>] [-T|--template=<name>] [<name>]  # creates a database
  4d  dropdb [--if-exists] [-f|--force] [<name>]  # drops the database
  2p  createuser [-P|--pwprompt] [<user>]  # creates a database role
  3   createuser -s|--superuser|-r|--createrole <user>  # creates a role that controls the server
  3d  dropuser [--if-exists] <user>  # drops a database role
  2ap pg_restore [--no-owner] [-C|--create] [-j|--jobs=<number>] [<file>]  # loads a dump into a database
  0   pg_restore -l|--list <file>  # lists what a dump holds
  4d  pg_restore -c|--clean [--if-exists] [--no-owner] [<file>]  # drops the tables, and replaces them with a dump
  0   pg_ctl status  # shows whether the server runs
  1p  pg_ctl start|init|initdb|logrotate [-l=<file>]  # starts or sets up a server
  2p  pg_ctl stop|restart|reload|kill [-m|--mode=<name>]  # stops, restarts or reloads the server
  3   pg_ctl promote  # makes a standby the primary
  0   pg_ctlcluster <version> <name> status  # shows whether the server runs
  2p  pg_ctlcluster <version> <name> start|stop|restart|reload  # starts, stops or reloads the server
  3   pg_ctlcluster <version> <name> promote  # makes a standby the primary
  1   initdb|postgres [<dir>]  # sets up or starts a server
  2   pg_createcluster [--start] <version> <name>  # creates a server
  4d  pg_dropcluster [--stop] <version> <name>  # deletes a server with all its databases
  4d  pg_resetwal|pg_resetxlog [-f|--force] [<dir>]  # discards the write-ahead log, which can corrupt the data
  0   pg_resetwal|pg_rewind|pg_archivecleanup -n|--dry-run [<dir>]  # shows what would change
  3d  pg_rewind  # discards a server's changes since it parted from another
  3d  pg_archivecleanup <dir> <file>  # deletes archived logs that recovery may need
  3   pg_upgrade|pg_upgradecluster [<version>]  # moves the data to a new major version
  0   pg_upgrade -c|--check  # checks whether an upgrade would work
  2p  pgbench [-c|--client=<number>] [-T|--time=<number>] [<name>]  # puts the database under load
  1   vacuumdb [-z|--analyze] [-a|--all] [<name>]  # tidies tables and their statistics
  2p  vacuumdb -f|--full [<name>]  # rewrites tables while it locks them
  2p  reindexdb|clusterdb|pg_repack [-a|--all] [<name>]  # rebuilds indexes or tables, taking locks
  1   pg_receivewal|pg_recvlogical|oid2name|pg_test_fsync|pg_test_timing  # streams logs or inspects the server
  2p  pg_checksums [-e|--enable]  # checks or switches page checksums
  3d  vacuumlo <name>  # deletes large objects that no table refers to
  0   vacuumlo -n|--dry-run <name>  # shows what would be deleted
  3d  psql -f|--file=*drop*|*reset*|*truncate*|*wipe*|*purge*|*teardown*|*.down.sql|*rollback* [<name>]  # runs a script that is named for removing data
  3   createuser -g|--member-of|--role=<name> <user>  # creates a role with another's rights
  3   pg_dumpall -r|--roles-only|-g|--globals-only  # writes out the roles with their password hashes
  1   pg_restore -f|--file=<file> <file>  # turns a dump into a file of SQL
  3d  pgbench -i|--initialize [-s|--scale=<number>] [<name>]  # drops and refills the benchmark's tables
