version: 1
program: aws rds
about: Manages RDS and Aurora databases and their snapshots.
options: --profile=<env> --region=<name> --output=<name> --query=<text> --endpoint-url=<url> --no-cli-pager --no-paginate --color=<name> --cli-binary-format=<name> --debug --db-instance-identifier=<env> --db-cluster-identifier=<env> --db-snapshot-identifier=<name>
dry_run: --dry-run --dryrun --generate-cli-skeleton
operations: |
  0   describe-*|list-*|download-db-log-file-portion|wait [<name>]  # shows databases
  1   create-db-snapshot|create-db-cluster-snapshot|add-tags-to-resource|remove-tags-from-resource  # takes a snapshot or changes tags
  2ap create-*|restore-*|copy-*|start-*  # creates or starts a database resource
  2ap modify-* [--apply-immediately]  # changes a database's settings
  3   modify-db-instance|modify-db-cluster --publicly-accessible|--no-deletion-protection  # exposes or unprotects a database
  3   modify-db-instance|modify-db-cluster --master-user-password=<name>  # changes the master password
  4d  modify-db-instance|modify-db-cluster --backup-retention-period=0  # deletes the automatic backups
  3   modify-db-snapshot-attribute|modify-db-cluster-snapshot-attribute  # changes who may copy a snapshot
  4   modify-db-snapshot-attribute|modify-db-cluster-snapshot-attribute --values-to-add=all  # makes a snapshot public
  3   stop-*|reboot-*|failover-*|promote-*|switchover-*  # interrupts a database
  3   generate-db-auth-token  # prints a database credential
  3d  delete-*  # deletes a database resource
  4d  delete-db-instance|delete-db-cluster|delete-global-cluster [--skip-final-snapshot]  # deletes the database
  4d  backtrack-db-cluster  # rewinds the database
  4d  delete-*-snapshot|delete-*-automated-backup  # deletes a backup
  3   add-role-to-*|remove-role-from-*|authorize-*|revoke-*|remove-from-global-cluster|purchase-*  # changes access or replication, or buys capacity
