version: 1
program: ibmcloud
about: Manages IBM Cloud resources.
options: --output=<name> -q|--quiet
operations: |
  1   login|logout|target|plugin|config [-r=<name>] [-g=<name>] [<name>]  # signs in or sets up the client
  0   <name> [<name>] ls|list|get|show|logs|groups|instances|service-instances|images|buckets|objects|vpcs|volumes [<name>]  # lists or shows resources
  1   ks cluster config  # sets up the Kubernetes client
  2p  <name> [<name>] create|update|*-create|*-update|*-start|*-stop|*-reboot [<name>]  # creates or changes a resource
  3   iam|resource oauth-tokens|api-key-create|service-api-key-create|service-key|*-policy-create [<name>]  # shows credentials or grants access
  3d  <name> [<name>] rm|delete|*-delete|*-rm [-f|--force] [<name>]  # deletes a resource
  4d  resource|cos|is service-instance-delete|bucket-delete|volume-delete [<name>]  # deletes a service, bucket or volume with its data
  4d  ks|oc|ce cluster|project rm|delete  # deletes a cluster or project
