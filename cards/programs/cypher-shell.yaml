version: 1
program: cypher-shell
about: Shell of the Neo4j graph database.
options: -a|--address=<url> -u|--username=<user> -p|--password=<name> -d|--database=<name> --format=<name>
operations: |
  1     # opens a session
  0   match*|show*|return*|explain*  # reads the graph
  2p  create*|merge*  # adds to the graph
  2p  -f|--file=<file>  # runs a script on the graph
  3d  match*delete*|drop*  # deletes part of the graph
  4d  match*detach*delete*|drop*database*  # deletes nodes with their relationships, or a database
