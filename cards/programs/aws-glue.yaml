version: 1
program: aws glue
about: Manages Glue jobs, crawlers and the data catalogue.
options: --profile=<env> --region=<name> --output=<name> --query=<text> --endpoint-url=<url> --no-cli-pager --no-paginate --color=<name> --cli-binary-format=<name> --debug --name=<name> --database-name=<name> --job-name=<name>
dry_run: --dry-run --dryrun --generate-cli-skeleton
operations: |
  0   get-*|list-*|batch-get-*|search-tables  # shows jobs and tables
  3   get-connection|get-connections  # shows connection passwords
  0   get-connection|get-connections --hide-password  # shows connections
  2p  create-*|update-*|start-*|stop-*|batch-create-*|batch-stop-job-run|reset-job-bookmark  # runs or changes jobs and tables
  3d  delete-*|batch-delete-*  # deletes jobs or table definitions
  4d  delete-database  # deletes a database's whole catalogue
