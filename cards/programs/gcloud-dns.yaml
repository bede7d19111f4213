version: 1
program: gcloud dns
about: Manages Cloud DNS zones and records.
aliases: [gcloud alpha dns, gcloud beta dns]
options: --project=<env> --account=<email> --configuration=<env> --format=<name> --filter=<text> --region=<name> --zone=<name> --location=<name> --limit=<number> --impersonate-service-account=<email> --verbosity=<name> -q|--quiet --async -z=<name>
dry_run: --dry-run
operations: |
  0   <name> [<name>] list|describe|export [<name>]  # shows zones and records
  2   managed-zones|policies create|update <name>  # creates or adjusts a zone
  1   record-sets transaction start|add|remove|abort [<name>]  # prepares a change locally
  3   record-sets [transaction] create|update|import|execute [<name>]  # changes live DNS records
  3d  record-sets|policies delete <name>  # deletes DNS records or a policy
  4d  record-sets import --delete-all-existing <file>  # replaces every record of the zone
  4d  managed-zones delete <name>  # deletes the DNS zone
