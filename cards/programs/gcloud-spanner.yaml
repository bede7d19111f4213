version: 1
program: gcloud spanner
about: Manages and queries Spanner databases.
aliases: [gcloud alpha spanner, gcloud beta spanner]
options: --project=<env> --account=<email> --configuration=<env> --format=<name> --filter=<text> --region=<name> --zone=<name> --location=<name> --limit=<number> --impersonate-service-account=<email> --verbosity=<name> -q|--quiet --async --instance=<env> --database=<name>
dry_run: --dry-run
operations: |
  0   <name> [<name>] list|describe [<name>]  # shows databases
  2ap <name> [<name>] create|update|restore|insert [<name>]  # creates or changes a database or row
  3d  rows delete  # deletes a row
  4d  instances|databases|backups delete <name>  # deletes a database or backup
