version: 1
program: aws ec2
about: Manages EC2 instances, volumes, networks and security groups.
options: --profile=<env> --region=<name> --output=<name> --query=<text> --endpoint-url=<url> --no-cli-pager --no-paginate --color=<name> --cli-binary-format=<name> --debug --instance-ids=<id> --instance-id=<id> --filters=<pair> --group-id=<id> --volume-id=<id>
dry_run: --dry-run --dryrun --generate-cli-skeleton
operations: |
  0   describe-*|get-*|search-*|wait [<name>]  # lists or shows resources
  3   get-password-data|create-key-pair  # shows a password or private key
  1   create-tags|delete-tags|create-snapshot|create-snapshots  # changes tags or takes a snapshot
  2ap run-instances|request-spot-instances|create-fleet [--image-id=<id>] [--instance-type=<name>] [--count=<number>]  # starts machines that cost money
  2p  start-instances  # starts instances
  2p  create-*|modify-*|attach-*|associate-*|allocate-*|copy-*|import-*|register-image  # creates or changes a resource
  3   authorize-security-group-*|revoke-security-group-*|modify-security-group-rules [--protocol=<name>] [--port=<number>] [--cidr=<host>]  # changes what may reach the machines
  4   authorize-security-group-ingress --cidr=0.0.0.0/0 --port=22|3389|3306|5432|6379|27017|9200|0-65535  # opens an administrative or database port to the internet
  3   modify-snapshot-attribute|modify-image-attribute  # changes who may copy a disk image
  4   modify-snapshot-attribute --group-names=all  # makes a snapshot public
  3   detach-*|disassociate-*|replace-*|disable-*  # detaches or reroutes a resource
  3d  terminate-instances  # deletes instances and their root disks
  3d  delete-*|deregister-image|release-address  # deletes a resource
  4d  delete-volume|delete-snapshot|delete-flow-logs  # deletes a disk, backup or traffic log
  3   purchase-*  # buys reserved capacity
  3   modify-instance-attribute --no-disable-api-termination|--groups|--user-data  # changes an instance's protection, firewall or start-up script
  3   describe-instance-attribute --attribute=userData  # shows a start-up script, which often holds secrets
  3   associate-iam-instance-profile|replace-iam-instance-profile-association|create-network-acl-entry  # changes what an instance may do, or what may reach it
  4   modify-image-attribute --launch-permission=*all*  # makes a disk image public
  4   modify-snapshot-attribute --create-volume-permission=*all*  # makes a snapshot public
  4   authorize-security-group-ingress --cidr=0.0.0.0/0 --protocol=all|-1  # opens every port to the internet
  3d  cancel-spot-fleet-requests --terminate-instances  # deletes a fleet's instances
  2p  cancel-*|enable-*|reset-*|monitor-instances|unmonitor-instances|assign-*|accept-*  # changes a resource
  2ap stop-instances|reboot-instances [--force]  # stops or restarts instances
