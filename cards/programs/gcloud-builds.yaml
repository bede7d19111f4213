version: 1
program: gcloud builds
about: Runs builds with Cloud Build.
aliases: [gcloud alpha builds, gcloud beta builds]
options: --project=<env> --account=<email> --configuration=<env> --format=<name> --filter=<text> --region=<name> --zone=<name> --location=<name> --limit=<number> --impersonate-service-account=<email> --verbosity=<name> -q|--quiet --async
dry_run: --dry-run
operations: |
  0   [triggers|worker-pools] list|describe|log [--stream] [<name>]  # shows builds
  2p  submit|cancel [-t|--tag=<image>] [--config=<file>] [<name>]  # starts or cancels a build
  2p  triggers|worker-pools create|update|import|run [<name>]  # changes or runs a trigger
  3d  triggers|worker-pools delete <name>  # deletes a trigger or pool
