version: 1
program: aws sts
about: Shows the AWS identity and issues temporary credentials.
options: --profile=<env> --region=<name> --output=<name> --query=<text> --endpoint-url=<url> --no-cli-pager --no-paginate --color=<name> --cli-binary-format=<name> --debug
dry_run: --dry-run --dryrun --generate-cli-skeleton
operations: |
  0   get-caller-identity|get-access-key-info|decode-authorization-message  # shows who the caller is
  3   assume-role*|assume-root|get-session-token|get-federation-token [--role-arn=<id>] [--role-session-name=<name>]  # prints temporary credentials
