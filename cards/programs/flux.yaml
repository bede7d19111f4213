version: 1
program: flux
about: Syncs Kubernetes clusters from Git with Flux.
options: -n|--namespace=<env> --context=<env> --kubeconfig=<file> -A
dry_run: --export --dry-run
operations: |
  0   get|check|logs|events|tree|trace|stats|diff|build|export|version [<name>]  # shows what is synced
  2p  reconcile|suspend|resume|create|install [--with-source] [<name>]  # changes or triggers syncing
  3   bootstrap <name>  # hands the cluster to a repository
  3   push|tag artifact <url>  # publishes an artifact
  3d  delete [-s|--silent] <name>  # deletes a source or release, and can remove its workloads
  4d  uninstall [-s|--silent]  # removes Flux and all its resources
  3   export --with-credentials <name>  # shows the credentials of sources
