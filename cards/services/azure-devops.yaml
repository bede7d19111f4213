version: 1
service: azure devops
about: Works with Azure DevOps work items, repositories, pipelines and wikis.
aliases: [azuredevops, ado, azdo]
checked: "@azure-devops/mcp 2.10.0"
operations: |
  0   core_list_*|core_get_*|repo_list_*|repo_get_*|repo_search_*|wit_get_*|wit_list_*|wit_my_work_items|wiki_get_*|wiki_list_*|pipelines_get_*|pipelines_list_*|work_list_*|testplan_list_* project=<name>  # reads projects, work items, code or builds
  2   wit_create_work_item|wit_update_work_item|wit_update_work_items_batch|wit_add_child_work_items|wit_work_items_link|create_work_item|update_work_item project=<name> id=<id>  # creates or changes work items
  2   wit_add_work_item_comment|repo_reply_to_comment|repo_create_pull_request_thread project=<name> comment=<text>  # posts a comment
  2   repo_create_pull_request|repo_update_pull_request|repo_create_branch|create_pull_request repositoryId=<id> title=<text>  # creates a branch, or opens or changes a pull request
  2   wiki_create_or_update_page|testplan_create_test_plan|testplan_create_test_case|work_create_iterations project=<name>  # writes a wiki page or a plan
  2p  pipelines_run_pipeline|pipelines_update_build_stage|trigger_pipeline project=<name> pipelineId=<id>  # runs a pipeline
  4d  delete_project|delete_repository project=<name>  # deletes it with all its history
  0   repo_branch|repo_file|repo_pull_request|repo_pull_request_thread|repo_repository|wit_work_item|wit_query|wit_backlog|wiki|work|testplan|advsec_get_* project=<name>  # reads code, work items, pages or plans
  0   pipelines_build|pipelines_build_log|pipelines_definition|pipelines_run|pipelines_artifact project=<name>  # reads pipelines, runs or logs
  2   wit_backlog action=reorder project=<name>  # reorders the backlog
  2   wit_work_item_write|wit_work_item_comment_write|wit_work_item_link_write|repo_pull_request_write|repo_pull_request_thread_write project=<name>  # changes a work item or a pull request
  2   wiki_upsert_page|work_iteration_write|work_capacity_write|testplan_test_case_write|testplan_test_plan_write|testplan_test_suite_write project=<name>  # writes a page, an iteration or a test plan
  2p  pipelines_write project=<name>  # creates, changes or runs a pipeline
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
