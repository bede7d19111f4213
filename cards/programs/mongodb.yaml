version: 1
suite: mongodb
about: Shell, server and database tools of MongoDB, such as mongodump and mongorestore.
options: --uri=<url> -h|--host=<host> --port=<number> -u|--username=<user> -p|--password=<name> -d|--db=<name> -c|--collection=<name> --authenticationDatabase=<name> --gzip
dry_run: --dryRun
operations: |
  0   mongostat|mongotop|bsondump [<file>]  # shows activity or a dump
  1   mongodump|mongoexport [-o|--out=<dir>] [--archive]  # writes a dump
  2p  mongorestore|mongoimport [--file=<file>] [--jsonArray] [<dir>]  # loads documents
  4d  mongorestore|mongoimport --drop [<dir>]  # drops the collections, and replaces them with a dump
  3d  mongoimport --mode=delete  # deletes the matching documents
  0   mongofiles list|search [<name>]  # lists stored files
  2   mongofiles put|get <file>  # stores or fetches a file
  3d  mongofiles delete|delete_id <name>  # deletes a stored file
  1   mongod|mongos [--dbpath=<dir>] [--fork]  # starts a server
  2p  mongod --shutdown  # stops the server
  3d  mongod --repair [--dbpath=<dir>]  # rebuilds the data, discarding what is corrupt
  3   mongod --bind_ip_all --noauth  # serves the data to the network with no password
