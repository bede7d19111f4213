version: 1
service: auth0
about: Manages Auth0 applications, APIs, actions and forms.
checked: "@auth0/auth0-mcp-server 0.1.0-beta.19"
operations: |
  2   auth0_create_application|create_application|create_resource_server|create_action|update_action|create_form|update_form name=<name>  # adds an application or an API, or edits a draft
  3   auth0_update_application|update_application|update_resource_server|deploy_action|publish_form id=<id>  # changes how people sign in
  3   auth0_create_application_grant|create_application_grant|assign_roles|rotate_client_secret|save_credentials_to_file client_id=<id>  # grants access or handles credentials
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
