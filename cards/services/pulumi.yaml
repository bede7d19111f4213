version: 1
service: pulumi
about: Previews and deploys Pulumi stacks and searches the registry.
operations: |
  0   cli-preview|preview|cli-stack-output|resource-search|registry-* stackName=<name>  # previews changes or reads resources
  2ap cli-up|up|deploy-to-aws stackName=<name>  # creates, changes and deletes resources to match the program
  2   cli-refresh|refresh stackName=<name>  # updates the stack's state
  4d  cli-destroy|destroy|delete_stack stackName=<name>  # destroys the stack
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
