version: 1
service: databricks
about: Manages Databricks clusters, jobs, notebooks and catalogs.
operations: |
  0   export_notebook|describe_uc_table|describe_uc_schema path=<file>  # reads a notebook or a schema
  2p  run_job|run_now|create_job|update_job|cancel_run|import_notebook job_id=<id> name=<name>  # runs or changes a job
  2p  create_cluster|start_cluster|restart_cluster|resize_cluster|terminate_cluster cluster_id=<id>  # starts, resizes or stops a cluster
  3   get_secret|create_token scope=<name>  # shows a secret
  4d  delete_catalog|delete_schema|delete_table name=<name>  # deletes it with all its data
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
