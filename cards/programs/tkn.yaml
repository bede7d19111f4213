version: 1
program: tkn
about: Runs and manages Tekton pipelines.
options: -n|--namespace=<env> -c|--context=<env> -o|--output=<name>
dry_run: --dry-run
operations: |
  0   pipeline|p|pipelinerun|pr|task|t|taskrun|tr|eventlistener|triggertemplate|triggerbinding list|ls|describe|desc|logs|export [<name>]  # shows pipelines and runs
  2p  pipeline|p|task|t start [-p|--param=<pair>] <name>  # starts a run
  2   pipelinerun|pr|taskrun|tr cancel <name>  # cancels a run
  3d  pipeline|p|pipelinerun|pr|task|t|taskrun|tr|eventlistener|triggertemplate|triggerbinding delete|rm [-f|--force] <name>  # deletes a pipeline, task or run
  4d  pipeline|p|pipelinerun|pr|task|t|taskrun|tr delete|rm --all  # deletes all of them in the namespace
