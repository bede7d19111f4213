version: 1
program: aws redshift
about: Manages Redshift warehouses.
options: --profile=<env> --region=<name> --output=<name> --query=<text> --endpoint-url=<url> --no-cli-pager --no-paginate --color=<name> --cli-binary-format=<name> --debug --cluster-identifier=<env>
dry_run: --dry-run --dryrun --generate-cli-skeleton
operations: |
  0   describe-*|list-*|wait [<name>]  # shows warehouses
  1   create-cluster-snapshot  # takes a snapshot
  2ap create-*|modify-*|resize-cluster|resume-cluster|restore-*  # creates or changes a warehouse
  3   pause-cluster|reboot-cluster|disable-*  # interrupts a warehouse or turns off a safeguard
  3   get-cluster-credentials*|authorize-*  # shows credentials or grants access
  3d  delete-*  # deletes a setting
  4d  delete-cluster|delete-cluster-snapshot|batch-delete-cluster-snapshots  # deletes a warehouse or its backups
