version: 1
program: terragrunt
about: Runs Terraform across many modules.
options: --working-dir=<dir> --terragrunt-working-dir=<dir> --non-interactive --terragrunt-non-interactive --all -var=<pair> -var-file=<file> -target=<name>
operations: |
  0   [run|run-all] plan|validate|output|show|graph-dependencies|render-json|render|find|list|info [-destroy]  # shows the configuration or what would change
  1   [run|run-all] init|fmt|hclfmt|hcl|scaffold [<name>]  # sets up or formats the configuration
  2ap [run] apply|import|refresh|taint [<name>]  # changes real infrastructure or its state
  3   [run] apply -auto-approve|--auto-approve  # changes real infrastructure with no look at the plan
  3   run-all|stack [run] apply  # changes the infrastructure of every module
  3   [run] apply --all  # changes the infrastructure of every module
  4d  [run|run-all|stack] [run] destroy|destroy-all [-auto-approve]  # destroys the managed infrastructure
  4d  [run|run-all] apply -destroy  # destroys the managed infrastructure
  0   state list|show [<name>]  # shows the state
  3d  state rm|mv|push|pull [<name>]  # rewrites or exposes the state
  3   force-unlock <id>  # breaks the lock that protects the state
  4d  backend delete  # deletes the stored state
  3   [run|run-all] output [-raw] *password*|*secret*|*token*|*_key  # shows a secret output
  0   validate-inputs|hclvalidate|dag  # checks the configuration
  4d  [run] apply --all -destroy  # destroys the infrastructure of every module
  3   [run|run-all] output|show -json  # shows the outputs or the state, with their secrets
