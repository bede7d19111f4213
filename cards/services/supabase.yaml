version: 1
service: supabase
about: Manages Supabase projects, branches, edge functions and storage.
checked: "@supabase/mcp-server-supabase 0.13.0"
operations: |
  0   generate_typescript_types|confirm_cost project_id=<id>  # generates types or confirms a price
  2a  create_project|create_branch name=<name>  # creates a paid project or branch
  2p  deploy_edge_function|update_storage_config|rebase_branch project_id=<id> name=<name>  # deploys a function or changes a setting
  2   restore_project project_id=<id>  # resumes a paused project
  3   merge_branch branch_id=<id>  # applies the branch's migrations and functions to production
  3   pause_project project_id=<id>  # takes the project offline
  4d  reset_branch branch_id=<id>  # rebuilds the branch's database and loses its data
  3d  delete_branch branch_id=<id>  # deletes the branch and its database
  4d  delete_project project_id=<id>  # deletes the project and its database
  0   query_logs project_id=<id>  # reads logs
  2ap create_edge_function_secret project_id=<id> name=<name>  # stores a secret for functions
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
  0   get_anon_key|get_publishable_keys project_id=<id>  # shows the keys that are meant to be public
  3   get_service_role_key|get_project_api_keys project_id=<id>  # shows keys that bypass row security
  0   confirm_cost amount=<number> type=project|branch  # confirms a price, and buys nothing
