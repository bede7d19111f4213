version: 1
program: temporal
about: Command line of the Temporal workflow service.
options: -n|--namespace=<env> --address=<host> --env=<env> -w|--workflow-id=<id> -o|--output=<name> --reason=<text> -y|--yes
operations: |
  0   workflow|schedule|batch|task-queue list|describe|show|count|query|result|stack|trace  # shows workflows
  0   operator <group> list|describe|health|system  # shows the service
  1   server start-dev  # starts a local server
  2p  workflow|schedule|activity start|execute|signal|update|create|toggle|trigger|backfill|cancel|complete|fail  # starts or steers a workflow
  2p  operator <group> create|update  # changes the service's settings
  3d  workflow|schedule terminate|delete|reset  # ends, deletes or rewinds a workflow
  4d  workflow terminate|delete|reset -q|--query=<text>  # ends, deletes or rewinds every workflow that matches
  4d  operator namespace delete  # deletes a namespace with all its workflows
  3d  workflow cancel|signal -q|--query=<text>  # cancels or signals every workflow that matches
