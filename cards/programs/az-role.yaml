version: 1
program: az role
about: Manages Azure roles and who holds them.
options: -g|--resource-group=<env> -n|--name=<name> --subscription=<env> -o|--output=<name> --query=<text> -l|--location=<name> --ids=<id> -y|--yes --no-wait --only-show-errors --verbose --debug --assignee=<email> --role=<name> --scope=<id>
operations: |
  0   assignment|definition list|show|list-changelogs  # shows roles
  3   assignment|definition create|update  # grants access
  4   assignment create --role=Owner  # grants full control
  3d  assignment|definition delete  # takes access away
