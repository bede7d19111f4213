version: 1
program: gcloud functions
about: Deploys and calls Cloud Functions.
aliases: [gcloud alpha functions, gcloud beta functions]
options: --project=<env> --account=<email> --configuration=<env> --format=<name> --filter=<text> --region=<name> --zone=<name> --location=<name> --limit=<number> --impersonate-service-account=<email> --verbosity=<name> -q|--quiet --async --gen2
dry_run: --dry-run
operations: |
  0   [logs|regions|runtimes] list|describe|read|get-iam-policy [<name>]  # shows functions or logs
  2p  deploy|call [--runtime=<name>] [--trigger-http] [--data=<text>] <name>  # deploys or runs a function
  3   deploy --allow-unauthenticated <name>  # deploys a function that anyone can call
  3   add-iam-policy-binding|add-invoker-policy-binding|remove-iam-policy-binding|set-iam-policy <name>  # changes who may call a function
  3d  delete <name>  # deletes a function
  4   add-iam-policy-binding|add-invoker-policy-binding --member=allUsers|allAuthenticatedUsers <name>  # lets everyone call a function
  3   describe --format=*environmentVariables* <name>  # shows variables, which hold secrets
