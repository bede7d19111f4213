version: 1
program: jira
about: Lists and changes Jira issues and sprints.
options: -p|--project=<name> --plain --no-input
operations: |
  0   issue|epic|sprint|board|project|release list|ls|view [<id>]  # lists or shows issues
  0   me|open|serverinfo|version  # shows the account
  2   issue|epic|sprint create|edit|move|assign|comment|link|unlink|clone|watch|worklog|add|remove|close [<id>]  # creates or changes an issue
  3d  issue delete|rm|remove|del [--cascade] <id>  # deletes an issue
