version: 1
service: neon
about: Manages Neon Postgres projects, branches and migrations.
operations: |
  0   list_*|get_*|describe_*|compare_database_schema|search|fetch|load_resource  # shows projects, branches or schemas
  2   create_project|create_branch|provision_neon_auth projectId=<id> name=<name>  # creates a project or a branch
  3   complete_database_migration|complete_query_tuning migrationId=<id>  # applies the prepared change to the main branch
  3   get_connection_string projectId=<id>  # shows a connection string with its password
  4d  reset_from_parent projectId=<id> branchIdOrName=<name>  # replaces all the branch's data with its parent's
  3d  delete_branch projectId=<id> branchId=<id>  # deletes the branch and its data
  4d  delete_project projectId=<id>  # deletes the project and all its databases
  3d  delete_*  # deletes what it names
