version: 1
program: acli
about: Atlassian's command line for Jira work items, projects and users.
options: --key=<id> --jql=<text> -y|--yes --json
operations: |
  0   jira workitem|project|board|sprint|filter|auth search|view|list|status [<id>]  # lists or shows work items
  2   jira workitem|project create|edit|update|assign|transition|comment|clone|link|archive|unarchive|restore  # creates or changes a work item or a project
  3d  jira workitem delete  # deletes work items
  4d  jira project delete  # deletes a project with its work items
  3d  admin user deactivate|delete  # takes away a user's account
