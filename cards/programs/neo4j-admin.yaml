version: 1
program: neo4j-admin
about: Administration of the Neo4j graph database.
options: --to-path=<dir> --from-path=<dir> --verbose
operations: |
  0   database|server info|check|memory-recommendation|validate-config [<name>]  # checks the database
  1   database|server dump|backup|report [<name>]  # writes a backup or report
  2p  database load|restore|import|migrate|copy|upload <name>  # loads or converts a database
  4d  database load|restore|import|upload --overwrite-destination <name>  # replaces the database
  4d  load|restore|import --force  # replaces the database
  3   dbms set-initial-password|set-default-admin <name>  # sets the administrator's login
  3d  server unbind  # removes the server's cluster state
