version: 1
program: aws eks
about: Manages EKS Kubernetes clusters.
options: --profile=<env> --region=<name> --output=<name> --query=<text> --endpoint-url=<url> --no-cli-pager --no-paginate --color=<name> --cli-binary-format=<name> --debug --name=<env> --cluster-name=<env>
dry_run: --dry-run --dryrun --generate-cli-skeleton
operations: |
  0   describe-*|list-*|wait [<name>]  # shows clusters
  1   update-kubeconfig  # sets up the Kubernetes client
  3   get-token  # prints a cluster credential
  2ap create-*|update-*  # creates or changes a cluster or a part of one
  3   update-cluster-version|create-access-entry|associate-access-policy  # upgrades the cluster or grants access
  3d  delete-*  # deletes a part of a cluster
  4d  delete-cluster  # deletes the cluster
  3   update-nodegroup-config --scaling-config=*desiredSize=0*  # removes every node of a group
  3   update-cluster-config --resources-vpc-config|--logging=<text>  # changes who can reach the cluster, or its audit log
