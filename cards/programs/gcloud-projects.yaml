version: 1
program: gcloud projects
about: Manages Google Cloud projects and who may use them.
aliases: [gcloud alpha projects, gcloud beta projects]
options: --project=<env> --account=<email> --configuration=<env> --format=<name> --filter=<text> --region=<name> --zone=<name> --location=<name> --limit=<number> --impersonate-service-account=<email> --verbosity=<name> -q|--quiet --async --member=<email> --role=<name>
dry_run: --dry-run
operations: |
  0   list|describe|get-iam-policy|get-ancestors [<name>]  # shows projects
  2   create|update|undelete <name>  # creates or renames a project
  3   add-iam-policy-binding|remove-iam-policy-binding|move <name>  # changes who has access
  4   add-iam-policy-binding --role=roles/owner <name>  # grants full control of the project
  4   add-iam-policy-binding --member=allUsers|allAuthenticatedUsers <name>  # gives everyone access
  4d  set-iam-policy <name> <file>  # replaces all the project's access rules
  4d  delete <name>  # deletes the project and all that is in it
