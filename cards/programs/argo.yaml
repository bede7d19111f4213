version: 1
program: argo
about: Runs and manages Argo workflows.
options: -n|--namespace=<env> --context=<env> -o|--output=<name>
dry_run: --dry-run
operations: |
  0   list|get|logs|watch|wait|lint|version [<name>]  # shows workflows
  0   template|cron|archive|cluster-template list|get|lint [<name>]  # shows templates or schedules
  2p  submit|resubmit|retry|resume|suspend|stop|terminate [-p|--parameter=<pair>] [<name>]  # starts or stops a workflow
  2p  template|cron|cluster-template create|update|suspend|resume <name>  # changes a template or a schedule
  3d  [template|cron|archive|cluster-template] delete [<name>]  # deletes a workflow, template or schedule
  4d  [template|cron] delete --all|-A|--all-namespaces  # deletes all of them
  3   auth token  # shows the access token
