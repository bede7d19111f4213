version: 1
program: gcloud services
about: Turns Google Cloud APIs on and off, and manages API keys.
aliases: [gcloud alpha services, gcloud beta services]
options: --project=<env> --account=<email> --configuration=<env> --format=<name> --filter=<text> --region=<name> --zone=<name> --location=<name> --limit=<number> --impersonate-service-account=<email> --verbosity=<name> -q|--quiet --async
dry_run: --dry-run
operations: |
  0   [api-keys|operations|vpc-peerings] list|describe [<name>]  # lists services or keys
  2   enable <name>  # turns an API on
  3d  disable [--force] <name>  # turns an API off, which can delete its resources
  3   api-keys create|update|get-key-string [<name>]  # issues, changes or shows an API key
  3d  api-keys|vpc-peerings delete [<name>]  # deletes a key or peering
