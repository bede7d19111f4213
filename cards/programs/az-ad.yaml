version: 1
program: az ad
about: Manages Microsoft Entra users, groups and applications.
options: -g|--resource-group=<env> -n|--name=<name> --subscription=<env> -o|--output=<name> --query=<text> -l|--location=<name> --ids=<id> -y|--yes --no-wait --only-show-errors --verbose --debug --id=<id> --display-name=<name>
operations: |
  0   <name> [<name>] list|show|check|get-member-groups|list-*  # shows identities
  2a  app|group|sp create  # creates an identity with no access yet
  3   user|app|sp create-for-rbac|update  # issues credentials or changes an identity
  3   user create  # creates a user
  3   <name> credential|federated-credential|member|owner|permission reset|create|add|remove|grant|admin-consent  # changes credentials or access
  3d  <name> [<name>] delete  # deletes an identity or credential
