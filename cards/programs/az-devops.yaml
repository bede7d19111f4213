version: 1
program: az devops
about: Manages Azure DevOps projects, teams and service connections.
options: -g|--resource-group=<env> -n|--name=<name> --subscription=<env> -o|--output=<name> --query=<text> -l|--location=<name> --ids=<id> -y|--yes --no-wait --only-show-errors --verbose --debug --org|--organization=<url> -p|--project=<name> --id=<id>
operations: |
  0   <name> [<name>] [<name>] list|show|list-member  # shows projects and teams
  1   configure|login|logout  # sets up the client
  2   project|team|wiki [page] create|update  # creates or changes a project, team or page
  3   user|security|service-endpoint|extension [<name>] [<name>] add|create|update|remove|reset|install  # changes who has access
  3d  <name> [<name>] delete  # deletes a team, page or connection
  4d  project delete  # deletes the project with its repositories and pipelines
