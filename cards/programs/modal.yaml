version: 1
program: modal
about: Runs Python functions and applications on Modal.
options: -e|--env=<env> --profile=<env> --json
operations: |
  0   app|volume|secret|container|environment|profile|dict|queue list|ls|logs|history|current [<name>]  # lists resources
  1   setup|token|profile [<name>]  # sets up the client
  2   run|serve|shell [-d|--detach] [<file>]  # runs code in the cloud
  2p  deploy <file>  # deploys an application
  1   volume get <name>  # downloads files
  2p  volume|secret|environment|dict|queue create|put|cp <name>  # creates or uploads a resource
  2p  container stop|exec <id>  # stops or enters a container
  3   app stop|rollback <name>  # stops or rolls back a deployed application
  3d  volume rm [-r] <name>  # deletes files from a volume
  3d  secret|dict|queue delete|clear <name>  # deletes a secret or stored data
  4d  volume|environment delete <name>  # deletes a volume or environment with all in it
