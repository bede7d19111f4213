version: 1
program: az backup
about: Manages Azure Backup vaults and restores.
options: -g|--resource-group=<env> -n|--name=<name> --subscription=<env> -o|--output=<name> --query=<text> -l|--location=<name> --ids=<id> -y|--yes --no-wait --only-show-errors --verbose --debug -v|--vault-name=<name>
operations: |
  0   <name> [<name>] list|show|list-*|show-*|wait  # shows backups
  1   protection backup-now  # takes a backup
  2p  <name> create|enable-for-*|resume|undelete  # sets up backups
  3   policy|protection|vault|item [backup-properties] set|set-policy|disable|update  # changes or stops backups
  3d  restore restore-*  # restores data, which can overwrite what is there
  4d  protection disable --delete-backup-data=true  # deletes the backups
  3d  policy delete  # deletes a backup policy
  4d  vault delete [--force]  # deletes the vault and its backups
