version: 1
program: az monitor
about: Reads metrics and logs, and manages Azure alerts.
options: -g|--resource-group=<env> -n|--name=<name> --subscription=<env> -o|--output=<name> --query=<text> -l|--location=<name> --ids=<id> -y|--yes --no-wait --only-show-errors --verbose --debug
operations: |
  0   <name> [<name>] [<name>] list|show|list-*|query|tail  # reads metrics, logs or alerts
  2p  <name> [<name>] [<name>] create|update  # creates or changes monitoring
  3   log-analytics workspace get-shared-keys  # shows the workspace's keys
  3d  <name> [<name>] [<name>] delete  # deletes an alert or setting
  4d  log-analytics workspace delete  # deletes a workspace and its logs
  4d  diagnostic-settings|log-profiles [subscription] delete  # stops keeping audit logs
