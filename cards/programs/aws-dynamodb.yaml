version: 1
program: aws dynamodb
about: Reads and changes DynamoDB tables and items.
options: --profile=<env> --region=<name> --output=<name> --query=<text> --endpoint-url=<url> --no-cli-pager --no-paginate --color=<name> --cli-binary-format=<name> --debug --table-name=<env> --key=<text>
dry_run: --dry-run --dryrun --generate-cli-skeleton
operations: |
  0   describe-*|list-*|get-*|batch-get-item|transact-get-items|query|scan|wait [<name>]  # reads tables or items
  1   create-backup|tag-resource|untag-resource  # takes a backup or changes tags
  2p  put-item|update-item|create-table|update-table|restore-*|import-table|export-table-to-point-in-time  # writes an item or changes a table
  2ap batch-write-item|transact-write-items|execute-statement|batch-execute-statement|execute-transaction  # writes or deletes several items
  0   execute-statement --statement=select*  # reads items
  3   update-time-to-live|update-continuous-backups  # changes when items expire or how they are backed up
  3d  delete-item  # deletes an item
  4d  delete-table|delete-backup  # deletes a table with all its items, or a backup
  3d  execute-statement --statement=delete*  # deletes an item
  3   update-table --no-deletion-protection-enabled  # lets the table be deleted
  3   put-resource-policy|delete-resource-policy  # changes who may use the table
  3d  batch-write-item --request-items=*DeleteRequest*  # deletes several items
