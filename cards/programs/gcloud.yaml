version: 1
program: gcloud
about: Reads and changes resources in any Google Cloud service.
aliases: [gcloud alpha, gcloud beta]
options: --project=<env> --account=<email> --configuration=<env> --format=<name> --filter=<text> --region=<name> --zone=<name> --location=<name> --limit=<number> --impersonate-service-account=<email> --verbosity=<name> -q|--quiet --async
dry_run: --dry-run
operations: |
  0   info|version|topic|help|cheat-sheet [<name>]  # shows facts about the client
  1   init|components [<name>]  # sets up the client
  0   <name> [<name>] [<name>] list|describe|read|tail|list-*|get-*|search*|wait [<name>]  # lists or shows resources
  2p  <name> [<name>] [<name>] create|update|patch|deploy|submit|run|execute|start|stop|restart|resume|pause|cancel|enable|import|export|resize|apply|add-*|set-*|update-* [<name>]  # creates or changes a resource
  3   <name> [<name>] [<name>] add-iam-policy-binding|remove-iam-policy-binding|set-iam-policy [--member=<email>] [--role=<name>] [<name>]  # changes who has access
  4   <name> [<name>] [<name>] add-iam-policy-binding --member=allUsers|allAuthenticatedUsers [<name>]  # gives everyone access
  4   <name> [<name>] [<name>] add-iam-policy-binding --role=roles/owner [<name>]  # grants full control
  3   <name> [<name>] [<name>] disable|unlink|reset|failover|remove-* [<name>]  # turns off, detaches or resets a resource
  3d  <name> [<name>] [<name>] [<name>] delete|destroy|purge|delete-* [<name>]  # deletes a resource
  4d  <name> [<name>] instances|clusters|databases|tables|backups|environments delete [<name>]  # deletes a data store, cluster or backup
  2p  <name> [<name>] [<name>] add|copy|move|edit|set|restore|rollback|undelete|register|connect|ssh|scp|create-* [<name>]  # changes or connects to a resource
  3   <name> [<name>] [<name>] detach|unregister|suspend|switchover|rotate|abandon-instances|recreate-instances [<name>]  # detaches or interrupts a resource
  3   <name> [<name>] [<name>] print-access-token|get-auth-string|set-password|generate-credentials [<name>]  # shows or changes a credential
  3   org-policies|resource-manager [org-policies] set-policy|reset|disable-enforce|delete [<name>]  # changes the organisation's safeguards
  3   domains registrations register|transfer|authorization-code|configure [<name>]  # buys or moves a domain
