version: 1
program: aws cloudtrail
about: Reads and manages the account's audit trail.
options: --profile=<env> --region=<name> --output=<name> --query=<text> --endpoint-url=<url> --no-cli-pager --no-paginate --color=<name> --cli-binary-format=<name> --debug --name=<name>
dry_run: --dry-run --dryrun --generate-cli-skeleton
operations: |
  0   describe-*|list-*|get-*|lookup-events|start-query|validate-logs  # reads the audit trail
  2   create-*|start-logging  # starts recording
  3   update-*|put-*  # changes what is recorded
  4d  stop-logging|stop-event-data-store-ingestion|delete-trail|delete-event-data-store  # ends or deletes the audit trail
