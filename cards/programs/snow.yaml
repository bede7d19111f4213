version: 1
program: snow
about: Command line of the Snowflake data warehouse.
options: -c|--connection=<env> --database=<name> --schema=<name> --role=<name> --warehouse=<name> --format=<name>
operations: |
  0   <group> list|list-*|describe|test|status|logs|get-url [<name>]  # shows objects
  1   init [<dir>]  # sets up a project
  1   connection|snowpark|app add|set-default|build|bundle|validate  # changes local files
  2p  <group> create|deploy|run|execute|copy|fetch [<name>]  # creates, deploys or runs an object
  3   connection generate-jwt  # shows a login token
  3d  <group> drop|remove|teardown [<name>]  # drops an object
  4d  object drop database|schema|table <name>  # drops it with all its data
