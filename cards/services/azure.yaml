version: 1
service: azure
about: Lists and manages Azure resources, storage and key vaults.
aliases: [azmcp]
operations: |
  0   list_*|get_*|*_list|*_show|documentation|bestpractices|get_bestpractices|monitor_*_query|storage_account_get|storage_blob_get subscription=<name>  # reads resources, logs or documentation
  3   keyvault_secret_get|get_secret|list_keys|appconfig_kv_get|appconfig_kv_list vault=<name>  # shows secrets or keys
  2p  storage_account_create|storage_blob_container_create|storage_blob_upload|sql_db_create|sql_db_update|appconfig_kv_set|keyvault_secret_create|keyvault_key_create resource-group=<name>  # creates or changes a resource
  3   sql_server_firewall-rule_create|create_role_assignment resource-group=<name>  # grants access
  3d  delete_*|*_delete  # deletes the resource
  4d  sql_db_delete|sql_server_delete|group_delete|delete_resource_group resource-group=<name>  # deletes it with all its data
