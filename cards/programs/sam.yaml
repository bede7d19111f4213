version: 1
program: sam
about: Builds and deploys AWS serverless applications.
options: --profile=<env> --region=<name> --stack-name=<env> --config-env=<env> -t|--template-file=<file>
operations: |
  0   validate|logs|traces|list [<name>]  # checks the template or shows what is deployed
  1   init|build|local [<name>]  # builds or runs the application locally
  2   package  # uploads build artifacts
  2p  deploy|sync [--guided] [--no-confirm-changeset]  # deploys the application
  2p  remote invoke <name>  # runs a deployed function
  3   publish  # publishes the application
  4d  delete [--no-prompts]  # deletes the stack and its resources
