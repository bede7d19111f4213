version: 1
program: gcloud scheduler
about: Manages Cloud Scheduler jobs.
aliases: [gcloud alpha scheduler, gcloud beta scheduler]
options: --project=<env> --account=<email> --configuration=<env> --format=<name> --filter=<text> --region=<name> --zone=<name> --location=<name> --limit=<number> --impersonate-service-account=<email> --verbosity=<name> -q|--quiet --async
dry_run: --dry-run
operations: |
  0   jobs|locations list|describe [<name>]  # shows jobs
  2p  jobs create|update|run|pause|resume <name>  # changes or runs a scheduled job
  3d  jobs delete <name>  # deletes a scheduled job
