version: 1
program: argocd
about: Syncs Kubernetes applications from Git with Argo CD.
options: --server=<host> --grpc-web --insecure --core --auth-token=<id> -o|--output=<name>
dry_run: --dry-run
operations: |
  0   app|appset|proj|repo|cluster|account list|get|diff|history|logs|manifests|resources|wait|can-i|get-user-info [<name>]  # shows applications and settings
  1   login|logout|context|version [<name>]  # signs in or picks a server
  2p  app|appset create|set|unset|patch|edit|sync|rollback|terminate-op|actions <name>  # changes or syncs an application
  3d  app sync --prune|--force|--replace <name>  # syncs and deletes or replaces resources
  3d  app delete|delete-resource [-y] [--cascade] <name>  # deletes an application or its resources
  4d  appset delete <name>  # deletes every application in the set
  2p  proj|repo|cluster add|create|set <name>  # adds a project, repository or cluster
  3d  proj|repo|cluster rm|delete <name>  # removes a project, repository or cluster
  3   account|admin generate-token|update-password|initial-password|export  # shows or changes credentials
  3d  app set --auto-prune <name>  # lets syncing delete resources
  3   account delete-token <id>  # revokes a token
  3d  admin import <file>  # overwrites the server's settings
  0   app get|diff --refresh|--hard-refresh [<name>]  # compares an application with its repository again
