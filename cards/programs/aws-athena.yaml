version: 1
program: aws athena
about: Runs SQL on data in S3 with Athena.
options: --profile=<env> --region=<name> --output=<name> --query=<text> --endpoint-url=<url> --no-cli-pager --no-paginate --color=<name> --cli-binary-format=<name> --debug --work-group=<name> --query-execution-id=<id>
dry_run: --dry-run --dryrun --generate-cli-skeleton
operations: |
  0   list-*|get-*|batch-get-*  # shows queries and results
  2p  start-query-execution [--query-string=<text>]  # runs a query
  0   start-query-execution --query-string=select*|show*|describe*|explain*  # runs a query that reads
  4d  start-query-execution --query-string=drop*  # drops a table or database
  3d  start-query-execution --query-string=delete*  # deletes rows
  2   create-*|update-*|stop-query-execution  # changes saved queries or stops one
  3d  delete-*  # deletes a work group, catalogue or saved query
