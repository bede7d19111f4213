version: 1
program: aws backup
about: Manages AWS Backup plans, vaults and recovery points.
options: --profile=<env> --region=<name> --output=<name> --query=<text> --endpoint-url=<url> --no-cli-pager --no-paginate --color=<name> --cli-binary-format=<name> --debug --backup-vault-name=<name>
dry_run: --dry-run --dryrun --generate-cli-skeleton
operations: |
  0   describe-*|list-*|get-*  # shows backups
  1   start-backup-job  # takes a backup
  2p  create-*|start-copy-job|start-restore-job|stop-backup-job  # plans, copies or restores backups
  3   update-*|put-*  # changes how backups are kept or who may use them
  4d  delete-*|disassociate-recovery-point  # deletes backups or their protection
