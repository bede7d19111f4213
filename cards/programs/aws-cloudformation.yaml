version: 1
program: aws cloudformation
about: Creates, changes and deletes CloudFormation stacks.
options: --profile=<env> --region=<name> --output=<name> --query=<text> --endpoint-url=<url> --no-cli-pager --no-paginate --color=<name> --cli-binary-format=<name> --debug --stack-name=<env> --template-file=<file> --template-body=<file> --capabilities=<name>
dry_run: --dry-run --dryrun --generate-cli-skeleton
operations: |
  0   describe-*|list-*|get-*|validate-template|estimate-template-cost|detect-*|wait [<name>]  # shows stacks
  1   create-change-set|delete-change-set|package  # prepares a change without applying it
  1   deploy --no-execute-changeset  # prepares a change without applying it
  2ap deploy|create-stack*|update-stack*|execute-change-set|rollback-stack|cancel-update-stack|continue-update-rollback  # changes a stack's resources
  3   set-stack-policy|update-termination-protection  # changes a stack's protection
  4d  delete-stack|delete-stack-set|delete-stack-instances  # deletes the stack and its resources
