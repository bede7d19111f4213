version: 1
program: az containerapp
about: Deploys and manages Azure Container Apps.
options: -g|--resource-group=<env> -n|--name=<name> --subscription=<env> -o|--output=<name> --query=<text> -l|--location=<name> --ids=<id> -y|--yes --no-wait --only-show-errors --verbose --debug
operations: |
  0   [<name>] [<name>] list|show  # shows applications or logs
  2p  [<name>] [<name>] create|update|up|set|add|copy|start|stop|restart|activate|deactivate|exec [--image=<image>]  # deploys or changes an application
  3   secret show  # shows a secret
  3   secret list --show-values  # shows secrets
  3   ingress enable|disable  # changes who can reach the application
  3d  [<name>] delete|remove  # deletes an application or a part of one
  4d  env delete  # deletes an environment
