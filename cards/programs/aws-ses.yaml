version: 1
program: aws ses
about: Sends e-mail through SES.
aliases: [aws sesv2]
options: --profile=<env> --region=<name> --output=<name> --query=<text> --endpoint-url=<url> --no-cli-pager --no-paginate --color=<name> --cli-binary-format=<name> --debug --from=<email> --to=<email>
dry_run: --dry-run --dryrun --generate-cli-skeleton
operations: |
  0   list-*|get-*|describe-*|test-render-*  # shows identities and quotas
  3   send-*  # sends e-mail
  2p  create-*|update-*|verify-*|set-*|put-*  # changes mail settings
  3d  delete-*  # deletes an identity, template or rule
  3   update-account-sending-enabled|put-account-sending-attributes  # switches all the account's mail on or off
