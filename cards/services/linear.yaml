version: 1
service: linear
about: Works with Linear issues, projects, cycles and documents.
operations: |
  2   create_issue|update_issue|save_issue title=<text> team=<name>  # creates or changes an issue
  2   create_comment|save_comment|add_comment issueId=<id> body=<text>  # posts a comment
  2   create_project|update_project|save_project|create_document|update_document|archive_issue name=<name>  # changes a project or a document, or archives an issue
  1   create_issue_label name=<name>  # creates a label
  4d  delete_team id=<id>  # deletes the team and all its issues
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
