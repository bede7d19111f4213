version: 1
program: gcloud config
about: Shows and changes the Google Cloud client's settings.
aliases: [gcloud alpha config, gcloud beta config]
options: --project=<env> --account=<email> --configuration=<env> --format=<name> --filter=<text> --region=<name> --zone=<name> --location=<name> --limit=<number> --impersonate-service-account=<email> --verbosity=<name> -q|--quiet --async
dry_run: --dry-run
operations: |
  0   [configurations] list|get|get-value|describe [<name>]  # shows settings
  1   set|unset <name>  # changes a setting
  1   configurations create|activate|rename|delete <name>  # changes the named configurations
  3   config-helper  # prints an access token
