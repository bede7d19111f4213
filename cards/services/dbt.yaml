version: 1
service: dbt
about: Builds, tests and documents dbt models, and runs dbt jobs.
operations: |
  0   list|ls|parse|show|query_metrics selector=<name>  # lists or previews models and metrics
  1   compile|test|docs|generate_model_yaml|generate_source|generate_staging_model selector=<name>  # compiles, tests or documents models
  2p  run|build selector=<name>  # builds models in the warehouse
  3d  run|build is_full_refresh=true selector=<name>  # drops and rebuilds incremental tables
  2p  trigger_job_run|retry_job_run|cancel_job_run job_id=<id>  # starts or stops a job
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
