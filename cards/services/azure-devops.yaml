version: 1
service: azure devops
about: Works with Azure DevOps work items, repositories, pipelines and wikis.
aliases: [azuredevops, ado, azdo]
operations: |
  0   core_list_*|core_get_*|repo_list_*|repo_get_*|repo_search_*|wit_get_*|wit_list_*|wit_my_work_items|wiki_get_*|wiki_list_*|pipelines_get_*|pipelines_list_*|work_list_*|testplan_list_* project=<name>  # reads projects, work items, code or builds
  2   wit_create_work_item|wit_update_work_item|wit_update_work_items_batch|wit_add_child_work_items|wit_work_items_link|create_work_item|update_work_item project=<name> id=<id>  # creates or changes work items
  2   wit_add_work_item_comment|repo_reply_to_comment|repo_create_pull_request_thread project=<name> comment=<text>  # posts a comment
  2   repo_create_pull_request|repo_update_pull_request|repo_create_branch|create_pull_request repositoryId=<id> title=<text>  # creates a branch, or opens or changes a pull request
  2   wiki_create_or_update_page|testplan_create_test_plan|testplan_create_test_case|work_create_iterations project=<name>  # writes a wiki page or a plan
  2p  pipelines_run_pipeline|pipelines_update_build_stage|trigger_pipeline project=<name> pipelineId=<id>  # runs a pipeline
  4d  delete_project|delete_repository project=<name>  # deletes it with all its history
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
