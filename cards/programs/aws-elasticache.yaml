version: 1
program: aws elasticache
about: Manages ElastiCache Redis and Memcached clusters.
options: --profile=<env> --region=<name> --output=<name> --query=<text> --endpoint-url=<url> --no-cli-pager --no-paginate --color=<name> --cli-binary-format=<name> --debug --cache-cluster-id=<env> --replication-group-id=<env>
dry_run: --dry-run --dryrun --generate-cli-skeleton
operations: |
  0   describe-*|list-*|wait [<name>]  # shows caches
  1   create-snapshot  # takes a snapshot
  2ap create-*|modify-*|increase-*|decrease-*|copy-*  # creates or changes a cache
  3   reboot-cache-cluster|test-failover|failover-*  # interrupts a cache
  3d  delete-*  # deletes a setting or user
  4d  delete-cache-cluster|delete-replication-group|delete-serverless-cache|delete-snapshot  # deletes a cache or its backup
  3   modify-* --auth-token|--snapshot-retention-limit=<number>  # changes a cache's password or backups
