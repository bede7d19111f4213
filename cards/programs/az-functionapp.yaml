version: 1
program: az functionapp
about: Deploys and manages Azure Functions.
options: -g|--resource-group=<env> -n|--name=<name> --subscription=<env> -o|--output=<name> --query=<text> -l|--location=<name> --ids=<id> -y|--yes --no-wait --only-show-errors --verbose --debug -s|--slot=<env>
operations: |
  0   [<name>] [<name>] list|show|list-*|tail  # shows applications or logs
  2p  [<name>] [<name>] create|update|set|add|deploy|config-zip|sync|start|stop|restart [--settings=<pair>]  # deploys, restarts or changes an application
  3   config appsettings|connection-string list  # shows settings, which hold secrets
  3   deployment list-publishing-profiles|list-publishing-credentials  # shows deployment credentials
  3   deployment slot swap  # swaps a slot into production
  3d  [<name>] [<name>] delete|remove  # deletes an application or a part of one
  3   [function] keys list|set  # shows or replaces access keys
  2ap stop  # takes the application offline
