version: 1
program: aws kinesis
about: Reads and writes Kinesis data streams.
options: --profile=<env> --region=<name> --output=<name> --query=<text> --endpoint-url=<url> --no-cli-pager --no-paginate --color=<name> --cli-binary-format=<name> --debug --stream-name=<env>
dry_run: --dry-run --dryrun --generate-cli-skeleton
operations: |
  0   describe-*|list-*|get-*|wait [<name>]  # reads streams
  2p  create-stream|put-record*|update-*|split-shard|merge-shards|increase-stream-retention-period|register-stream-consumer  # writes to or changes a stream
  3d  decrease-stream-retention-period|deregister-stream-consumer  # drops older records or a consumer
  4d  delete-stream  # deletes the stream and its records
