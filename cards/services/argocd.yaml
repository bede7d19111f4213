version: 1
service: argocd
about: Inspects and syncs Argo CD applications.
aliases: [argo cd]
checked: "argocd-mcp 0.9.0"
operations: |
  2p  create_application|update_application|sync_application|rollback_application|run_resource_action applicationName=<name>  # deploys or changes the application
  3d  sync_application prune=true applicationName=<name>  # deploys and deletes the resources that are no longer in Git
  0   sync_application dryRun=true applicationName=<name>  # previews the sync
  4d  delete_application applicationName=<name>  # deletes the application and all its resources
  3d  delete_application cascade=false applicationName=<name>  # deletes the application and leaves its resources
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
