version: 1
program: aws stepfunctions
about: Runs Step Functions state machines.
options: --profile=<env> --region=<name> --output=<name> --query=<text> --endpoint-url=<url> --no-cli-pager --no-paginate --color=<name> --cli-binary-format=<name> --debug --state-machine-arn=<id> --execution-arn=<id>
dry_run: --dry-run --dryrun --generate-cli-skeleton
operations: |
  0   describe-*|list-*|get-execution-history|validate-state-machine-definition  # shows state machines and runs
  2p  start-*|stop-execution|redrive-execution|send-task-*|create-*|update-*|publish-*|test-state  # runs or changes a state machine
  3d  delete-*  # deletes a state machine or activity
