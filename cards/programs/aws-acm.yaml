version: 1
program: aws acm
about: Manages TLS certificates.
options: --profile=<env> --region=<name> --output=<name> --query=<text> --endpoint-url=<url> --no-cli-pager --no-paginate --color=<name> --cli-binary-format=<name> --debug --certificate-arn=<id>
dry_run: --dry-run --dryrun --generate-cli-skeleton
operations: |
  0   describe-*|list-*|get-*|wait [<name>]  # shows certificates
  2p  request-certificate|import-certificate|renew-certificate|resend-validation-email  # requests or replaces a certificate
  3   export-certificate  # shows a certificate's private key
  3d  delete-certificate|revoke-certificate  # deletes or revokes a certificate
