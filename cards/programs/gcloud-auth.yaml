version: 1
program: gcloud auth
about: Signs the Google Cloud client in and prints its tokens.
aliases: [gcloud alpha auth, gcloud beta auth]
options: --project=<env> --account=<email> --configuration=<env> --format=<name> --filter=<text> --region=<name> --zone=<name> --location=<name> --limit=<number> --impersonate-service-account=<email> --verbosity=<name> -q|--quiet --async
dry_run: --dry-run
operations: |
  0   list  # lists the signed-in accounts
  1   [application-default] login|activate-service-account|configure-docker|set-quota-project [--key-file=<file>] [<name>]  # signs in
  2   [application-default] revoke [--all] [<name>]  # signs out
  3   [application-default] print-access-token|print-identity-token  # prints an access token
