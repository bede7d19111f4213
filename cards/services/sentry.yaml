version: 1
service: sentry
about: Searches Sentry errors and traces, and triages issues.
operations: |
  0   list_*|get_*|search_*|find_*|whoami|analyze_issue_with_seer  # reads or analyses errors, traces and projects
  2   update_issue organizationSlug=<name> issueId=<id>  # resolves, ignores or assigns the issue
  2   create_project|update_project|create_team|create_dsn name=<name>  # creates or changes a project or a team
  4d  delete_project projectSlug=<name>  # deletes the project and all its events
  3d  delete_*  # deletes what it names
