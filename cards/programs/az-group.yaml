version: 1
program: az group
about: Manages Azure resource groups.
options: -g|--resource-group=<env> -n|--name=<name> --subscription=<env> -o|--output=<name> --query=<text> -l|--location=<name> --ids=<id> -y|--yes --no-wait --only-show-errors --verbose --debug
operations: |
  0   [lock] list|show|exists|export|wait  # shows resource groups
  2   [lock] create|update  # creates or changes a group or lock
  3   lock delete  # removes protection from deletion
  4d  delete  # deletes the group and every resource in it
