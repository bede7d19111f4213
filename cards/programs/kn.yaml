version: 1
program: kn
about: Manages Knative services.
options: -n|--namespace=<env> -o|--output=<name>
operations: |
  0   <group> list|describe|export [<name>]  # shows resources
  2p  <group> create|update|apply <name>  # deploys or changes a resource
  3d  <group> delete <name>  # deletes a resource
  4d  service delete --all  # deletes every service in the namespace
