version: 1
program: railway
about: Deploys services and databases on Railway.
options: -s|--service=<name> -e|--environment=<env> --json -y|--yes
operations: |
  0   status|list|logs|whoami|open|docs  # shows projects
  1x  login|logout|link|unlink|service|environment [<env>]  # picks a project, service or environment
  2   init|add|domain [<name>]  # creates a project, service or domain
  3   up [-d|--detach] [--ci]  # deploys to the live service
  2p  redeploy|deploy|scale|connect|ssh [<name>]  # redeploys or connects to a service
  3   variables|vars [-k|--kv]  # shows variables, which hold secrets
  3   variables|vars --set=<pair>  # sets a variable and redeploys
  3d  down  # removes the latest deployment
  0   volume|deployment list  # lists volumes or deployments
  2p  volume add|attach|update  # changes a volume
  4d  volume|environment delete [<name>]  # deletes a volume or environment with its data
  4d  delete  # deletes the project
  3   run printenv|env  # shows variables, which hold secrets
  3d  service|variable|variables delete [<name>]  # deletes a service or variable
  3   variable list|set  # shows or sets variables, which hold secrets
  1px run  # runs a command with a service's variables
  3   volume detach  # takes a volume and its data away from a service
