version: 1
service: jira
about: Works with Jira issues, sprints, boards and projects.
aliases: [atlassian]
operations: |
  0   jira_search|search|fetch|lookup_jira_account_id|lookup_account_id|user_info|atlassian_user_info|batch_get_changelogs query=<text>  # searches or reads issues and users
  2   jira_create_issue|create_issue|createJiraIssue|batch_create_issues project_key=<id> summary=<text>  # creates issues
  2   jira_update_issue|update_issue|editJiraIssue|edit_issue|assign_issue issue_key=<id>  # changes an issue
  2   jira_transition_issue|transition_issue|transitionJiraIssue issue_key=<id> transition_id=<id>  # moves an issue to another status
  2   jira_add_comment|add_comment|addCommentToJiraIssue|add_comment_to_issue|add_worklog|addWorklogToJiraIssue issue_key=<id> comment=<text>  # adds a comment or a work log
  2   jira_create_issue_link|create_issue_link|remove_issue_link|link_to_epic|create_remote_issue_link issue_key=<id>  # links or unlinks issues
  2   jira_create_sprint|create_sprint|update_sprint|create_version board_id=<id>  # creates or changes a sprint or a version
  3d  jira_delete_issue|delete_issue|deleteJiraIssue issue_key=<id>  # deletes the issue for good
  4d  jira_delete_project|delete_project project_key=<id>  # deletes the project and all its issues
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
