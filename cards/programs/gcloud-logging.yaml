version: 1
program: gcloud logging
about: Reads and manages Cloud Logging.
aliases: [gcloud alpha logging, gcloud beta logging]
options: --project=<env> --account=<email> --configuration=<env> --format=<name> --filter=<text> --region=<name> --zone=<name> --location=<name> --limit=<number> --impersonate-service-account=<email> --verbosity=<name> -q|--quiet --async
dry_run: --dry-run
operations: |
  0   read|tail [--freshness=<name>] [<text>]  # reads logs
  0   <name> list|describe [<name>]  # shows log settings
  2   write <name> <text>  # writes a log entry
  2   metrics|views create <name>  # creates a log setting
  3   sinks|buckets create|update <name>  # changes where logs go or how long they stay
  3d  metrics|views delete <name>  # deletes a log setting
  4d  logs|buckets|sinks delete <name>  # deletes logs or stops keeping them
