version: 1
program: gcloud artifacts
about: Manages images and packages in Artifact Registry.
aliases: [gcloud alpha artifacts, gcloud beta artifacts]
options: --project=<env> --account=<email> --configuration=<env> --format=<name> --filter=<text> --region=<name> --zone=<name> --location=<name> --limit=<number> --impersonate-service-account=<email> --verbosity=<name> -q|--quiet --async --repository=<name>
dry_run: --dry-run
operations: |
  0   <name> [<name>] list|describe|get-iam-policy [<name>]  # shows repositories and packages
  0   print-settings <name>  # shows client settings
  2   repositories create|update <name>  # creates or adjusts a repository
  3   <name> [<name>] add|upload <name>  # publishes or tags an artifact
  3d  repositories set-cleanup-policies <name>  # sets rules that delete artifacts
  3d  <name> [<name>] delete <name>  # deletes an image, package or tag
  4d  repositories delete <name>  # deletes the repository and all that is in it
