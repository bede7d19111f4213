version: 1
program: az account
about: Shows and picks Azure subscriptions.
options: -g|--resource-group=<env> -n|--name=<name> --subscription=<env> -o|--output=<name> --query=<text> -l|--location=<name> --ids=<id> -y|--yes --no-wait --only-show-errors --verbose --debug
operations: |
  0   [<name>] list|show|list-locations  # shows subscriptions
  1   set [-s=<env>]  # picks a subscription
  1   clear  # signs out
  3   get-access-token  # prints an access token
  2p  lock|management-group create|update  # creates a lock or group
  3d  lock|management-group delete  # deletes a lock or group
  4d  subscription cancel  # cancels the subscription
