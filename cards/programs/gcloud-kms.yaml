version: 1
program: gcloud kms
about: Manages and uses Cloud KMS keys.
aliases: [gcloud alpha kms, gcloud beta kms]
options: --project=<env> --account=<email> --configuration=<env> --format=<name> --filter=<text> --region=<name> --zone=<name> --location=<name> --limit=<number> --impersonate-service-account=<email> --verbosity=<name> -q|--quiet --async --keyring=<name> --key=<name>
dry_run: --dry-run
operations: |
  0   <name> [<name>] list|describe|get-* [<name>]  # shows keys
  1   encrypt  # encrypts data
  3   decrypt|asymmetric-decrypt  # reveals encrypted data
  2p  <name> [<name>] create|update|enable|restore|set-primary-version [<name>]  # creates or changes a key
  3   keys|keyrings [versions] disable|add-iam-policy-binding|set-iam-policy <name>  # turns a key off or changes who may use it
  4d  keys versions destroy <version>  # destroys a key, and so all that it encrypts
  3   raw-decrypt  # reveals encrypted data
