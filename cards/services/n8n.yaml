version: 1
service: n8n
about: Builds, runs and manages n8n workflows.
operations: |
  0   list_*|get_*|search_*|validate_*|tools_documentation|health_check|workflow_versions|executions  # reads or checks workflows and nodes
  2   create_workflow|update_workflow|update_full_workflow|update_partial_workflow|autofix_workflow|deploy_template id=<id> name=<name>  # saves a workflow
  2ap activate_workflow|deactivate_workflow|execute_workflow|test_workflow|trigger_webhook_workflow id=<id>  # runs a workflow, or turns it on or off
  3d  executions action=delete id=<id>  # deletes the record of a run
  3d  workflow_versions mode=delete|prune|truncate  # deletes saved versions
  3d  delete_*  # deletes what it names
