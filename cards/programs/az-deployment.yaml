version: 1
program: az deployment
about: Deploys ARM and Bicep templates.
options: -g|--resource-group=<env> -n|--name=<name> --subscription=<env> -o|--output=<name> --query=<text> -l|--location=<name> --ids=<id> -y|--yes --no-wait --only-show-errors --verbose --debug -f|--template-file=<file> -p|--parameters=<file>
dry_run: -w|--what-if
operations: |
  0   <name> [<name>] list|show|validate|what-if|export|wait  # shows deployments or what would change
  2ap group|sub|mg|tenant create|cancel  # deploys a template
  4d  group create --mode=Complete  # deploys and deletes every resource that the template lacks
  2d  group|sub|mg|tenant delete  # deletes a deployment's record
