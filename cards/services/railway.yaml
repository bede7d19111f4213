version: 1
service: railway
about: Manages Railway projects, services and variables.
operations: |
  0   check-railway-status|check-status  # checks the sign-in
  1   link-service|link-environment workspacePath=<file>  # links the local folder
  2   create-project-and-link|create-environment|deploy-template|generate-domain name=<name>  # creates a project, an environment or a domain
  2p  deploy|set-variables|service_restart environment=<env> service=<name>  # deploys or reconfigures the service
  3   list-variables|variable_list environment=<env>  # shows variables with their secret values
  4d  delete_project|project_delete|delete_environment|delete_volume|volume_delete id=<id>  # deletes it with all its data
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
