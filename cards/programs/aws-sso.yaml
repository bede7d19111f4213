version: 1
program: aws sso
about: Signs in to AWS through IAM Identity Center.
options: --profile=<env> --region=<name> --output=<name> --query=<text> --endpoint-url=<url> --no-cli-pager --no-paginate --color=<name> --cli-binary-format=<name> --debug
dry_run: --dry-run --dryrun --generate-cli-skeleton
operations: |
  1   login|logout [--sso-session=<name>] [--no-browser]  # signs in or out
  0   list-accounts|list-account-roles  # lists accounts and roles
  3   get-role-credentials  # prints temporary credentials
