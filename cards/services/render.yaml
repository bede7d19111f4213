version: 1
service: render
about: Manages Render services, databases and deploys.
operations: |
  1   select_workspace ownerID=<id>  # picks the workspace to work on
  2a  create_web_service|create_static_site|create_cron_job|create_postgres|create_key_value name=<name>  # creates a paid service
  2p  update_environment_variables|update_web_service|trigger_deploy|restart_service serviceId=<id>  # reconfigures or redeploys the service
  3d  update_environment_variables replace=true serviceId=<id>  # replaces all the service's variables
  3   list_env_vars|get_postgres_connection_info serviceId=<id>  # shows secrets
  4d  delete_postgres postgresId=<id>  # deletes the database
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
