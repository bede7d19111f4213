version: 1
service: circleci
about: Inspects and runs CircleCI pipelines.
aliases: [circle ci]
checked: "@circleci/mcp-server-circleci 0.20.0"
operations: |
  0   find_flaky_tests|config_helper|analyze_diff|find_underused_resource_classes projectSlug=<name>  # analyses tests or configuration
  2p  run_pipeline|rerun_workflow|run_evaluation_tests projectSlug=<name> branch=<branch>  # runs a pipeline
  3   run_rollback_pipeline projectSlug=<name>  # rolls back a deployment
  0   download_usage_api_data orgId=<id>  # downloads usage figures
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
