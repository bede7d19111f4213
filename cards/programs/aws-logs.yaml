version: 1
program: aws logs
about: Reads and manages CloudWatch log groups.
options: --profile=<env> --region=<name> --output=<name> --query=<text> --endpoint-url=<url> --no-cli-pager --no-paginate --color=<name> --cli-binary-format=<name> --debug --log-group-name=<name>
dry_run: --dry-run --dryrun --generate-cli-skeleton
operations: |
  0   describe-*|list-*|get-*|filter-log-events|tail|start-query|stop-query|start-live-tail [--follow] [--since=<name>] [<name>]  # reads logs
  2   create-*|put-log-events|put-metric-filter|put-query-definition  # writes logs or settings
  3   put-subscription-filter|put-destination*|put-resource-policy  # sends logs elsewhere or grants access
  3d  put-retention-policy|delete-*  # expires old logs or deletes a setting
  4d  delete-log-group|delete-log-stream  # deletes logs for good
  3   disassociate-kms-key|put-account-policy  # changes how logs are protected
