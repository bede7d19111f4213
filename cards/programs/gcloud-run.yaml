version: 1
program: gcloud run
about: Deploys containers to Cloud Run.
aliases: [gcloud alpha run, gcloud beta run]
options: --project=<env> --account=<email> --configuration=<env> --format=<name> --filter=<text> --region=<name> --zone=<name> --location=<name> --limit=<number> --impersonate-service-account=<email> --verbosity=<name> -q|--quiet --async --platform=<name>
dry_run: --dry-run
operations: |
  0   <name> [<name>] list|describe|read|tail|get-iam-policy [<name>]  # shows services, jobs or logs
  2p  deploy [--image=<image>] [--source=<dir>] [<name>]  # deploys a service
  3   deploy --allow-unauthenticated [--image=<image>] [<name>]  # deploys a service that anyone can call
  2p  services|jobs|domain-mappings create|deploy|update|update-traffic|replace|execute [<name>]  # changes a service or runs a job
  1   services proxy <name>  # opens a local tunnel
  3   services|jobs add-iam-policy-binding|remove-iam-policy-binding|set-iam-policy <name>  # changes who may call it
  3d  <name> [<name>] delete [<name>]  # deletes a service, revision or job
  4   services|jobs add-iam-policy-binding --member=allUsers|allAuthenticatedUsers [--role=<name>] <name>  # lets everyone call it
  3   services|jobs describe --format=*env* <name>  # shows variables, which hold secrets
  3   services update --no-invoker-iam-check <name>  # lets anyone call a service
