version: 1
service: cloudflare
about: Manages Cloudflare Workers, KV, R2, D1 and DNS.
operations: |
  0   list_*|get_*|search_*|*_list|*_get|workers_get_*|query_worker_observability  # reads resources, logs or documentation
  1   set_active_account activeAccountIdParam=<name>  # picks the account to work on
  2   kv_namespace_create|kv_namespace_update|r2_bucket_create|d1_database_create|kv_put|r2_put_object name=<name>  # creates a store or writes a value
  2p  worker_put|deploy_worker|hyperdrive_config_edit|purge_cache name=<name>  # deploys code or changes a setting
  3   create_dns_record|update_dns_record name=<name>  # changes where the domain's traffic goes
  3d  delete_*|*_delete|r2_delete_object  # deletes the resource
  4d  d1_database_delete|kv_namespace_delete|r2_bucket_delete|delete_zone name=<name>  # deletes it with all its data
  0   migrate_pages_to_workers_guide  # reads a guide
