version: 1
program: aws kms
about: Manages and uses KMS encryption keys.
options: --profile=<env> --region=<name> --output=<name> --query=<text> --endpoint-url=<url> --no-cli-pager --no-paginate --color=<name> --cli-binary-format=<name> --debug --key-id=<id>
dry_run: --dry-run --dryrun --generate-cli-skeleton
operations: |
  0   list-*|describe-*|get-*|verify*|generate-random  # shows keys
  1   encrypt|re-encrypt [--plaintext=<text>]  # encrypts data
  2   create-key|create-alias|enable-*|cancel-key-deletion|sign  # creates, enables or signs with a key
  3   decrypt|generate-data-key|generate-data-key-pair  # shows a secret in plain text
  3   put-key-policy|create-grant|revoke-grant|retire-grant|disable-*|update-alias|delete-alias  # changes who can use a key, or turns it off
  4d  schedule-key-deletion|delete-imported-key-material  # destroys a key, and so all that it encrypts
  3   derive-shared-secret  # shows a secret in plain text
  1   generate-*-without-plaintext|generate-mac  # makes an encrypted key or a checksum
