version: 1
service: bitbucket
about: Works with Bitbucket repositories, pull requests and pipelines.
operations: |
  2   create_pull_request|update_pull_request|create_draft_pull_request|approve_pull_request|unapprove_pull_request|decline_pull_request workspace=<name> repo_slug=<name> title=<text>  # opens or changes a pull request
  2   merge_pull_request workspace=<name> repo_slug=<name> pull_request_id=<id>  # merges the pull request
  2   add_pull_request_comment|add_comment|create_branch repo_slug=<name> content=<text>  # posts a comment or creates a branch
  2p  run_pipeline|stop_pipeline repo_slug=<name> environment=<env>  # runs or stops a pipeline
  4   update_repository is_private=false repo_slug=<name>  # makes the repository public
  4d  delete_repository workspace=<name> repo_slug=<name>  # deletes the repository and its history
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
  0   bb_get path=<text>  # reads from the API
  3d  bb_delete path=<text>  # deletes what the path names
