version: 1
program: aws route53
about: Manages DNS zones and records in Route 53.
options: --profile=<env> --region=<name> --output=<name> --query=<text> --endpoint-url=<url> --no-cli-pager --no-paginate --color=<name> --cli-binary-format=<name> --debug --hosted-zone-id=<id> --id=<id>
dry_run: --dry-run --dryrun --generate-cli-skeleton
operations: |
  0   list-*|get-*|test-dns-answer|wait [<name>]  # shows zones and records
  2   create-*|update-*|change-tags-for-resource  # creates or adjusts a zone or health check
  3   change-resource-record-sets [--change-batch=<file>]  # changes live DNS records
  3d  delete-*  # deletes a DNS resource
  4d  delete-hosted-zone  # deletes the DNS zone
  3   disable-hosted-zone-dnssec|disassociate-vpc-from-hosted-zone  # changes how a zone resolves
