version: 1
program: snow
about: Command line of the Snowflake data warehouse.
options: -c|--connection=<env> --database=<name> --schema=<name> --role=<name> --warehouse=<name> --format=<name>
operations: |
  0   <group> list|list-*|describe|test|status|logs|get-url [<name>]  # shows objects
  1   init|sql  # sets up a project or opens a session
  1   connection|snowpark|app add|set-default|build|bundle|validate  # changes local files
  2p  sql -f|--filename=<file>  # runs a SQL file
  2p  <group> create|deploy|run|execute|copy|fetch [<name>]  # creates, deploys or runs an object
  3   connection generate-jwt  # shows a login token
  3d  <group> drop|remove|teardown [<name>]  # drops an object
  4d  object drop database|schema|table <name>  # drops it with all its data
  4d  sql -q|--query=drop*|truncate*  # runs a statement that drops or empties a table or database
  3d  sql -q|--query=delete*|alter*drop*  # runs a statement that deletes rows or a column
  2p  sql -q|--query=insert*|update*|create*|alter*  # runs a statement that changes the database
  0   sql -q|--query=select*|show*|describe*  # runs a query that reads
