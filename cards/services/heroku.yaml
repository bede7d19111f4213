version: 1
service: heroku
about: Manages Heroku apps, dynos, add-ons and databases.
checked: "@heroku/mcp-server 1.2.8"
operations: |
  0   ps_list|pg_info|pg_ps|pg_locks|pg_outliers|pg_maintenance|pipelines_list|pipelines_info app=<name>  # shows dynos, databases or pipelines
  2   create_app|pipelines_create|pg_backups app=<name>  # creates an app or a pipeline, or works with backups
  2p  deploy_to_heroku|ps_scale|ps_restart|maintenance_off|pg_kill app=<name>  # deploys, scales or restarts the app
  2ap maintenance_on|rename_app|create_addon app=<name>  # takes the app offline, renames it or adds a paid service
  3   pipelines_promote|pg_upgrade app=<name>  # promotes a release or upgrades the database
  3   pg_credentials|get_config_vars app=<name>  # shows credentials
  4   transfer_app app=<name> recipient=<name>  # hands the app to another owner
  4d  delete_app|destroy_app|pg_reset app=<name>  # deletes the app's data
  2a  provision_ai_model app=<name>  # adds a paid model
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
