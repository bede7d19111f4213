version: 1
program: oci
about: Manages Oracle Cloud resources.
options: --profile=<env> --region=<name> -c|--compartment-id=<id> --config-file=<file> --query=<text> --output=<name> --auth=<name> --all
dry_run: --dry-run
operations: |
  0   <name> <name> [<name>] list|get|head|list-*|get-*  # lists or shows resources
  1   setup|session [<name>]  # sets up the client
  2p  <name> <name> [<name>] create|update|launch|action|start|stop|put|bulk-upload|attach|detach|invoke  # creates or changes a resource
  3   iam <name> [<name>] create|update|add-user|upload  # grants access
  3   secrets secret-bundle get|get-secret-bundle-by-name  # shows a secret
  4   os bucket create|update --public-access-type=ObjectRead|ObjectReadWithoutList  # makes the bucket public
  3d  <name> <name> [<name>] delete|terminate|schedule-* [--force]  # deletes a resource
  4d  os object|bucket bulk-delete|bulk-delete-versions  # deletes many stored objects
  4d  os|db|ce|bv|iam bucket|autonomous-database|database|system|cluster|volume|backup|compartment delete|terminate [--force]  # deletes a bucket, database, cluster, volume or compartment
  3   os preauth-request create  # makes a link that opens stored objects to anyone who has it
  3   network security-list|nsg [rules] update|add  # changes what may reach the machines
