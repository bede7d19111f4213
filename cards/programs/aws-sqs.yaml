version: 1
program: aws sqs
about: Sends, reads and purges messages in SQS queues.
options: --profile=<env> --region=<name> --output=<name> --query=<text> --endpoint-url=<url> --no-cli-pager --no-paginate --color=<name> --cli-binary-format=<name> --debug --queue-url=<url>
dry_run: --dry-run --dryrun --generate-cli-skeleton
operations: |
  0   list-*|get-*  # shows queues
  1   receive-message|change-message-visibility*  # reads messages and hides them for a while
  2p  create-queue|send-message*|set-queue-attributes|start-message-move-task  # sends messages or changes a queue
  3   add-permission|remove-permission  # changes who may use a queue
  3d  delete-message*  # deletes messages
  4d  purge-queue|delete-queue  # deletes every message in the queue
  3   set-queue-attributes --attributes=*Policy*|*MessageRetentionPeriod*  # changes who may use a queue, or how long it keeps messages
