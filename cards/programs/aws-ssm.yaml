version: 1
program: aws ssm
about: Reads parameters and runs commands on instances with Systems Manager.
options: --profile=<env> --region=<name> --output=<name> --query=<text> --endpoint-url=<url> --no-cli-pager --no-paginate --color=<name> --cli-binary-format=<name> --debug --name=<name> --path=<dir>
dry_run: --dry-run --dryrun --generate-cli-skeleton
operations: |
  0   describe-*|list-*|get-*|wait [<name>]  # shows parameters or instances
  3   get-parameter* --with-decryption  # shows secret parameters
  2p  put-parameter [--value=<text>] [--type=<name>] [--overwrite]  # sets a parameter
  2p  start-session|terminate-session|create-*|update-* [--target=<id>]  # opens a session or changes a setting
  3   send-command|start-automation-execution [--document-name=<name>]  # runs commands on instances
  3d  delete-*|deregister-*  # deletes parameters or documents
  2ap put-parameter --overwrite [--value=<text>] [--type=<name>]  # replaces a parameter's value
