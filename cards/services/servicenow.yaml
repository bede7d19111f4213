version: 1
service: servicenow
about: Works with ServiceNow incidents, changes, users and scripts.
aliases: [service now]
operations: |
  2   create_incident|update_incident|resolve_incident|add_comment|create_record|update_record incident_id=<id> short_description=<text>  # creates or changes an incident or a record
  2   create_change_request|update_change_request|add_change_task|submit_change_for_approval|reject_change|create_article|publish_article change_id=<id>  # changes a change request or an article
  3   approve_change change_id=<id>  # approves a change to live systems
  2ap create_script_include|update_script_include|commit_changeset|publish_changeset|activate_workflow|deactivate_workflow name=<name>  # changes how the instance behaves
  3   create_user|update_user|add_group_members user_name=<name>  # changes who has access
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
