version: 1
program: databricks
about: Command line of Databricks workspaces, jobs and Unity Catalog.
options: -p|--profile=<env> -t|--target=<env> -o|--output=<name> --json=<text>
operations: |
  0   <group> list|list-*|ls|get|get-*|cat|me|validate|summary|plan|describe|profiles|events [<name>]  # shows resources
  1   configure|version  # sets up the client
  1   bundle|workspace|auth init|generate|export|export-dir|login [<name>]  # writes local files
  2p  <group> create|create-*|update|edit|reset|import|import-dir|deploy|run|run-now|submit|start|start-update|stop|restart|resize|cancel-run|repair-run|cp|mkdir|mkdirs|put-secret [<name>]  # creates, runs or changes a resource
  2p  sync <dir>  # uploads files as they change
  3   auth|secrets token|get-secret [<name>]  # shows a token or secret
  3   tokens|grants|permissions|secrets create|update|set|put-acl [<name>]  # grants access
  3d  <group> delete|delete-*|permanent-delete|rm [<name>]  # deletes a resource
  4d  fs|workspace rm|delete -r|--recursive <dir>  # deletes a folder with all that is in it
  4d  catalogs|schemas|tables|volumes|metastores delete [--force] <name>  # deletes it with all its data
  4d  bundle destroy [--auto-approve]  # deletes all that the bundle deployed
