version: 1
program: aws athena
about: Runs SQL on data in S3 with Athena.
options: --profile=<env> --region=<name> --output=<name> --query=<text> --endpoint-url=<url> --no-cli-pager --no-paginate --color=<name> --cli-binary-format=<name> --debug --work-group=<name> --query-execution-id=<id>
dry_run: --dry-run --dryrun --generate-cli-skeleton
operations: |
  0   list-*|get-*|batch-get-*  # shows queries and results
  2   create-*|update-*|stop-query-execution  # changes saved queries or stops one
  3d  delete-*  # deletes a work group, catalogue or saved query
