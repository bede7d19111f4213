version: 1
program: gcloud firestore
about: Manages Firestore databases, indexes and backups.
aliases: [gcloud alpha firestore, gcloud beta firestore]
options: --project=<env> --account=<email> --configuration=<env> --format=<name> --filter=<text> --region=<name> --zone=<name> --location=<name> --limit=<number> --impersonate-service-account=<email> --verbosity=<name> -q|--quiet --async --database=<env>
dry_run: --dry-run
operations: |
  0   <name> [<name>] list|describe [<name>]  # shows databases
  2p  export <bucket>  # exports documents to a bucket
  3d  import <bucket>  # overwrites documents from an export
  2p  <name> [<name>] create|update|restore [<name>]  # creates or changes a database or index
  3d  indexes|backups composite|schedules delete [<name>]  # deletes an index or backup schedule
  4d  databases|backups delete  # deletes a database or backup
  4d  bulk-delete [--collection-ids=<name>]  # deletes whole collections
  3   databases update --no-delete-protection|--no-enable-pitr  # turns off a safeguard
