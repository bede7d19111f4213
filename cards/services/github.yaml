version: 1
service: github
about: Works with GitHub repositories, issues, pull requests, releases and Actions workflows.
operations: |
  0   issue_read|pull_request_read|actions_list|actions_get|projects_list|projects_get owner=<user> repo=<name>  # reads issues, pull requests, runs or projects
  2   create_issue|update_issue|issue_write|sub_issue_write|add_sub_issue|remove_sub_issue owner=<user> repo=<name> title=<text> body=<text>  # creates or changes an issue
  2   add_issue_comment|add_comment_to_pending_review|add_reply_to_pull_request_comment owner=<user> repo=<name> body=<text>  # posts a comment
  2   create_pull_request|update_pull_request|update_pull_request_branch owner=<user> repo=<name> title=<text> head=<branch> base=<branch>  # opens or changes a pull request
  2   pull_request_review_write|create_pull_request_review|submit_pending_pull_request_review|request_copilot_review owner=<user> repo=<name> pullNumber=<number>  # writes or requests a review
  1   create_pending_pull_request_review|delete_pending_pull_request_review owner=<user> repo=<name> pullNumber=<number>  # starts or drops an unsent review
  2   merge_pull_request owner=<user> repo=<name> pullNumber=<number>  # merges the pull request
  2   create_branch|create_or_update_file|push_files owner=<user> repo=<name> branch=<branch> message=<text>  # pushes a branch or a commit
  2   delete_file owner=<user> repo=<name> path=<file> branch=<branch>  # commits the removal of a file
  2   create_repository|fork_repository name=<name>  # creates a repository
  2a  create_repository private=false name=<name>  # creates a public repository
  2   update_repository owner=<user> repo=<name>  # changes the repository's settings
  4   update_repository visibility=public owner=<user> repo=<name>  # makes the repository public
  4   update_repository private=false owner=<user> repo=<name>  # makes the repository public
  4d  delete_repository|delete_repo owner=<user> repo=<name>  # deletes the repository with its issues and history
  4   transfer_repository owner=<user> repo=<name> new_owner=<user>  # hands the repository to another owner
  3d  update_ref force=true owner=<user> repo=<name>  # rewrites a branch's history
  3   add_collaborator|add_repository_collaborator|create_deploy_key owner=<user> repo=<name> username=<user>  # grants access to the repository
  3   update_branch_protection|delete_branch_protection owner=<user> repo=<name> branch=<branch>  # changes what protects the branch
  3   create_release owner=<user> repo=<name> tag_name=<name>  # publishes a release
  2   create_gist|update_gist filename=<file> content=<text>  # writes a gist
  3   create_gist public=true filename=<file> content=<text>  # publishes the text to everyone
  2p  run_workflow|actions_run_trigger|rerun_workflow_run|rerun_failed_jobs owner=<user> repo=<name> workflow_id=<id> environment=<env>  # runs a workflow
  2   cancel_workflow_run owner=<user> repo=<name> run_id=<id>  # stops a workflow run
  3d  actions_run_trigger method=delete_workflow_run_logs run_id=<id>  # deletes a run's logs
  1   label_write|star_repository|unstar_repository|dismiss_notification|mark_all_notifications_read|manage_notification_subscription owner=<user> repo=<name>  # changes a label, a star or a notification
  3d  label_write method=delete name=<name>  # deletes the label from every issue
  2   projects_write|add_project_item|update_project_item|assign_copilot_to_issue owner=<user>  # changes a project or an assignment
  3d  projects_write method=delete_project_item item_id=<id>  # deletes an item from the project
  3   get_secret_scanning_alert|list_secret_scanning_alerts owner=<user> repo=<name>  # shows the secrets that were found in the repository
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
  3   create_webhook|create_repository_webhook url=<url>  # sends the repository's events to another server
  3   create_deploy_key|create_a_deploy_key title=<text>  # gives a key access to the repository
