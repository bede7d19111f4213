version: 1
service: gitlab
about: Works with GitLab projects, issues, merge requests, wikis and pipelines.
operations: |
  0   mr_discussions|my_issues|verify_namespace|semantic_code_search|search project_id=<id>  # reads issues, discussions or code
  2   create_issue|update_issue|create_issue_link|delete_issue_link|create_milestone|edit_milestone project_id=<id> title=<text>  # creates or changes an issue or a milestone
  2   create_note|create_issue_note|update_issue_note|create_merge_request_note|update_merge_request_note|create_merge_request_thread|publish_draft_note project_id=<id> body=<text>  # posts a comment
  1   create_draft_note|update_draft_note|delete_draft_note|create_label|update_label project_id=<id>  # changes a draft or a label
  2   create_merge_request|update_merge_request|approve_merge_request project_id=<id> title=<text> source_branch=<branch>  # opens, changes or approves a merge request
  2   merge_merge_request|accept_merge_request project_id=<id> merge_request_iid=<number>  # merges the merge request
  2   create_branch|create_or_update_file|push_files project_id=<id> branch=<branch>  # pushes a branch or a commit
  2   create_repository|fork_repository|create_wiki_page|update_wiki_page name=<name>  # creates a project or writes a wiki page
  2a  create_repository visibility=public name=<name>  # creates a public project
  4   update_project|edit_project visibility=public project_id=<id>  # makes the project public
  2p  create_pipeline|retry_pipeline|play_pipeline_job|retry_pipeline_job project_id=<id> environment=<env>  # runs a pipeline or a job
  2   cancel_pipeline|cancel_pipeline_job project_id=<id>  # stops a pipeline or a job
  3   create_release project_id=<id> tag_name=<name>  # publishes a release
  3   add_project_member|add_group_member user_id=<id>  # grants access
  3   list_project_variables|get_project_variable|list_group_variables|get_group_variable project_id=<id>  # shows CI variables with their secret values
  4d  delete_project|delete_repository|delete_group project_id=<id>  # deletes the project or group with all its history
  0   download_attachment|download_job_artifacts|download_release_asset|health_check|discover_tools project_id=<id>  # downloads a file or checks the server
  2   create_work_item|update_work_item|move_work_item|create_work_item_note|create_tag|create_group|rebase_merge_request|resolve_merge_request_thread|unapprove_merge_request|update_project project_id=<id>  # changes a work item, a merge request or the project
  2   create_snippet title=<text>  # creates a snippet
  3   create_snippet visibility=public title=<text>  # publishes the text to everyone
  2p  trigger_pipeline|play_pipeline_jobs|play_pipeline_schedule|create_pipeline_schedule|create_deployment|stop_environment project_id=<id> environment=<env>  # runs a pipeline or changes an environment
  2ap create_project_variable|update_project_variable|create_group_variable|update_group_variable project_id=<id>  # sets a CI variable
  3   unprotect_branch|unprotect_tag|approve_deployment project_id=<id>  # lifts a protection or lets a deployment through
  3   create_webhook|update_webhook project_id=<id> url=<url>  # sends the project's events to an address
  3   get_pipeline_variables|get_pipeline_schedule_variable|get_pipeline_trigger|list_pipeline_triggers|create_pipeline_trigger project_id=<id>  # shows pipeline secrets or trigger tokens
  3d  erase_pipeline_job project_id=<id> job_id=<id>  # erases the job's log and artifacts
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
