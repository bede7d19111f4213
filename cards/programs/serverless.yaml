version: 1
program: serverless
about: Deploys functions with the Serverless Framework.
aliases: [sls]
options: -s|--stage=<env> -r|--region=<name> -f|--function=<name> -c|--config=<file> --aws-profile=<env>
operations: |
  0   info|logs|metrics|doctor  # shows the service
  0   deploy list  # lists deployments
  1   package|offline|create|login|plugin [<name>]  # builds or runs the service locally
  1   invoke local  # runs a function locally
  2p  deploy|rollback|invoke|dev [function]  # deploys or runs the service
  4d  remove  # deletes the service and its resources
  3   print  # shows the settings with their secrets filled in
