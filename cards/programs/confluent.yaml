version: 1
program: confluent
about: Command line of Confluent Cloud and Confluent Platform.
options: --environment=<env> --cluster=<id> -o|--output=<name> --force
operations: |
  1   login|logout|context|version|local [<name>]  # changes local settings or services
  0   <group> list|describe|use [<name>]  # shows or picks a resource
  0   <group> <kind> list|describe|use|consume [<name>]  # shows a resource or its messages
  2p  <group> <kind> create|update|produce|pause|resume [<name>]  # creates or changes a resource
  3   api-key create|delete [<id>]  # creates or revokes a key
  3   kafka acl create|delete  # changes who has access
  3   iam rbac role-binding create|delete  # changes who has access
  3d  <group> <kind> delete <name>  # deletes a resource
  4d  kafka topic|cluster delete <name>  # deletes it with all its messages
  4d  environment delete <id>  # deletes an environment with its clusters
