version: 1
program: tilt
about: Runs a project's services on a development cluster.
options: -f|--file=<file> --context=<env> --namespace=<env>
operations: |
  0   get|describe|logs|doctor|version|dump|wait [<name>]  # shows resources
  1p  up|ci|trigger|enable|disable|args [<name>]  # builds and starts services
  2p  down [<name>]  # removes what the project started
  3d  down --delete-namespaces|--delete-volumes  # removes the services with their namespaces or volumes
