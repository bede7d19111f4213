version: 1
program: cypher-shell
about: Shell of the Neo4j graph database.
options: -a|--address=<url> -u|--username=<user> -p|--password=<name> -d|--database=<name> --format=<name>
operations: |
  0x  match*return*|show*|return*|explain*  # reads the graph
  2p  create*|merge*  # adds to the graph
  2p  -f|--file=<file>  # runs a script on the graph
  3d  match*delete*|drop*  # deletes part of the graph
  4d  match*detach*delete*|drop*database*  # deletes nodes with their relationships, or a database
  2p  match*set*|match*remove*|match*create*|match*merge*  # changes the graph
  4d  create*replace*database*|*apoc.periodic*delete*  # replaces a database, or deletes in bulk
  3   create*user*|alter*user*|grant*|revoke*  # changes who has access
