version: 1
program: gcloud iam
about: Manages Google Cloud service accounts, keys and roles.
aliases: [gcloud alpha iam, gcloud beta iam]
options: --project=<env> --account=<email> --configuration=<env> --format=<name> --filter=<text> --region=<name> --zone=<name> --location=<name> --limit=<number> --impersonate-service-account=<email> --verbosity=<name> -q|--quiet --async --iam-account=<email>
dry_run: --dry-run
operations: |
  0   <name> [<name>] list|describe|get-iam-policy [<name>]  # shows accounts and roles
  2   service-accounts|roles|workload-identity-pools create|undelete <name>  # creates an account or role with no access yet
  3   service-accounts keys create|upload <file>  # issues a long-lived key
  3   service-accounts add-iam-policy-binding|remove-iam-policy-binding|set-iam-policy|sign-jwt|sign-blob <email>  # changes who may act as an account, or acts as it
  3   <name> [<name>] update|enable|disable|create-oidc <name>  # changes who may do what
  3d  <name> [<name>] delete <name>  # deletes an account, key or role
  4   service-accounts add-iam-policy-binding --member=allUsers|allAuthenticatedUsers <email>  # lets everyone act as an account
