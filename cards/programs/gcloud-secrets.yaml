version: 1
program: gcloud secrets
about: Stores and reads secrets in Secret Manager.
aliases: [gcloud alpha secrets, gcloud beta secrets]
options: --project=<env> --account=<email> --configuration=<env> --format=<name> --filter=<text> --region=<name> --zone=<name> --location=<name> --limit=<number> --impersonate-service-account=<email> --verbosity=<name> -q|--quiet --async --secret=<env> --data-file=<file>
dry_run: --dry-run
operations: |
  0   [versions] list|describe|get-iam-policy [<name>]  # lists secrets without their values
  3   versions access <version>  # shows a secret
  2p  create|update <name>  # creates or adjusts a secret
  2p  versions add|enable <name>  # stores a new value
  3   versions disable <version>  # turns off a secret's value
  3   add-iam-policy-binding|remove-iam-policy-binding|set-iam-policy <name>  # changes who may read a secret
  3d  [versions] delete|destroy <name>  # deletes a secret for good
  4   add-iam-policy-binding --member=allUsers|allAuthenticatedUsers <name>  # lets everyone read a secret
