version: 1
program: aws efs
about: Manages EFS file systems.
options: --profile=<env> --region=<name> --output=<name> --query=<text> --endpoint-url=<url> --no-cli-pager --no-paginate --color=<name> --cli-binary-format=<name> --debug --file-system-id=<id>
dry_run: --dry-run --dryrun --generate-cli-skeleton
operations: |
  0   describe-*|list-*  # shows file systems
  2p  create-*|update-*|put-lifecycle-configuration  # creates or changes a file system
  3   put-file-system-policy|put-backup-policy|modify-mount-target-security-groups  # changes access or backups
  3d  delete-*  # deletes a mount target or setting
  4d  delete-file-system  # deletes the file system and all its files
