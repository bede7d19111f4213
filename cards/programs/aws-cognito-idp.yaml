version: 1
program: aws cognito-idp
about: Manages Cognito user pools and their users.
options: --profile=<env> --region=<name> --output=<name> --query=<text> --endpoint-url=<url> --no-cli-pager --no-paginate --color=<name> --cli-binary-format=<name> --debug --user-pool-id=<id> --username=<user>
dry_run: --dry-run --dryrun --generate-cli-skeleton
operations: |
  0   describe-*|list-*|get-*|admin-get-*|admin-list-*  # shows pools and users
  3   describe-user-pool-client|initiate-auth|admin-initiate-auth  # shows a client secret or tokens
  2p  create-*|sign-up|admin-confirm-sign-up|admin-update-user-attributes|admin-enable-user  # creates or changes a pool or user
  3   admin-create-user|admin-set-*|admin-reset-user-password|admin-add-user-to-group|admin-remove-user-from-group|admin-disable-user|admin-user-global-sign-out|update-user-pool*  # changes who can sign in and how
  3d  delete-*|admin-delete-*  # deletes a user, group or client
  4d  delete-user-pool  # deletes the pool and every user in it
