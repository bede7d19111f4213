version: 1
program: aws configure
about: Shows and changes the AWS client's profiles and credentials.
options: --profile=<env> --region=<name> --output=<name> --query=<text> --endpoint-url=<url> --no-cli-pager --no-paginate --color=<name> --cli-binary-format=<name> --debug
dry_run: --dry-run --dryrun --generate-cli-skeleton
operations: |
  0   list|list-profiles  # shows profiles with the keys masked
  0   get <name>  # shows a setting
  3   get *secret_access_key|*session_token  # shows a credential
  3   export-credentials [--format=<name>]  # shows the credentials
  1   set|sso|sso-session|import [<name>]  # changes the client's settings
  2a  set *access_key*|*session_token <text>  # replaces stored credentials
