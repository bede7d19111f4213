version: 1
service: terraform
about: Searches the Terraform registry and manages workspaces and runs.
aliases: [tfc, hcp terraform]
operations: |
  0   plan|validate|resolve_provider_doc_id  # previews changes or reads documentation
  1   init|create_workspace_tags  # prepares a folder or adds tags
  2p  create_workspace|update_workspace|create_workspace_variable|update_workspace_variable|create_variable_set|create_run workspace_name=<name>  # changes a workspace or queues a run
  0   create_run run_type=plan_only workspace_name=<name>  # previews changes
  3   create_run run_type=auto_approve workspace_name=<name>  # changes infrastructure with no review
  4d  create_run run_type=is_destroy workspace_name=<name>  # queues the destruction of all the workspace's infrastructure
  2ap apply|apply_run|action_run run_id=<id>  # applies the planned changes
  2   action_run run_action=discard|cancel run_id=<id>  # drops the run
  4d  destroy  # destroys all the managed infrastructure
  4d  delete_workspace workspace_name=<name>  # deletes the workspace and its state
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
  3   download_state|get_state|get_current_state|get_state_file  # shows the state, with the secrets in it
