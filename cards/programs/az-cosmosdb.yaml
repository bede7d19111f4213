version: 1
program: az cosmosdb
about: Manages Cosmos DB accounts, databases and containers.
options: -g|--resource-group=<env> -n|--name=<name> --subscription=<env> -o|--output=<name> --query=<text> -l|--location=<name> --ids=<id> -y|--yes --no-wait --only-show-errors --verbose --debug -a|--account-name=<env> -d|--database-name=<name>
operations: |
  0   [<name>] [<name>] [<name>] list|show|exists|check-name-exists  # shows databases
  2ap [<name>] [<name>] [<name>] create|update|restore|migrate  # creates or changes a database
  3   keys list|regenerate  # shows or replaces the account's keys
  3   list-keys|list-connection-strings|failover-priority-change  # shows keys or moves the write region
  3   sql role assignment create  # grants access
  4d  [<name>] [<name>] delete  # deletes an account, database or container with its data
