version: 1
service: buildkite
about: Inspects and runs Buildkite pipelines and builds.
operations: |
  0   list_*|get_*|search_logs|read_logs|tail_logs|current_user|access_token|user_token_organization  # reads builds, logs or the token's scopes
  2p  create_build|rebuild_build|retry_job|create_pipeline|update_pipeline pipeline_slug=<name> branch=<branch>  # runs or changes a pipeline
  2   cancel_build build_number=<number>  # stops the build
  2ap unblock_job job_id=<id>  # approves a step that was waiting for a person
  3d  delete_*  # deletes what it names
