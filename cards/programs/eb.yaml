version: 1
program: eb
about: Deploys applications to AWS Elastic Beanstalk.
options: --profile=<env> -r|--region=<name> -v|--verbose
operations: |
  0   status|health|list|logs|events|open|console|appversion [<name>]  # shows environments
  1   init|use|local [<name>]  # sets up the project
  2ap create|clone|restore [<name>]  # creates an environment
  2p  deploy|setenv|scale|config|upgrade|abort|ssh [<name>]  # deploys to or changes an environment
  3   printenv [<name>]  # shows variables, which hold secrets
  3   swap [<name>]  # swaps two environments' addresses
  3d  appversion -d|--delete=<version>  # deletes an application version
  4d  terminate [--all] [--force] [<name>]  # deletes the environment and its resources
