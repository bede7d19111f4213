version: 1
program: terraform
about: Creates, changes and destroys infrastructure from declared configuration.
aliases: [tofu]
options: -chdir=<dir> -var=<pair> -var-file=<file> -target=<name> -no-color -input=<name> -lock=<name> -parallelism=<number> -state=<file>
checked: "1.11.4"
operations: |
  0   plan [-out=<file>] [-destroy] [-refresh-only] [-detailed-exitcode]  # shows what would change
  0   validate|show|graph|version|providers|console|output|metadata|modules [<name>]  # shows the configuration or state
  3   output -raw|-json *password*|*secret*|*token*|*_key|*connection_string*|*database_url*|*kubeconfig*|*credentials*  # shows a secret output
  1   init|get|fmt|login|logout [-upgrade] [-reconfigure] [-recursive] [-check] [-backend-config=<file>]  # sets up or formats the configuration
  2ap init -migrate-state|-force-copy  # moves the state to another backend
  2p  test  # creates and removes test infrastructure
  2ap apply [<file>]  # changes real infrastructure
  3   apply -auto-approve|--auto-approve [<file>]  # changes real infrastructure with no look at the plan
  3d  apply -replace=<name>  # destroys a resource and makes it anew
  4d  apply -destroy|--destroy [-auto-approve]  # destroys all the managed infrastructure
  4d  destroy [-auto-approve]  # destroys the managed infrastructure
  2p  import|refresh|untaint [<name>]  # updates the state
  2ap taint <name>  # marks a resource to be destroyed and made anew
  0   state|workspace list|show [<name>]  # shows the state or workspaces
  3   state pull  # prints the whole state, with its secrets
  2ap state mv|replace-provider <name>  # rewrites the state
  3d  state rm <name>  # drops resources from the state
  4d  state push [-force] <file>  # overwrites the remote state
  3   force-unlock [-force] <id>  # breaks the lock that protects the state
  1   workspace new|select <env>  # picks a workspace
  3d  workspace delete [-force] <env>  # deletes a workspace and its state
  3   output *password*|*secret*|*token*  # shows a secret output
  3   output -json  # shows every output, with the secret ones
  0   output -json <name>  # shows one output
  0   show -json <file>  # shows a saved plan
  3   show -json  # prints the whole state, with its secrets
  0   state rm|mv -dry-run <name>  # shows what would change in the state
