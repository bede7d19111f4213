version: 1
program: aws organizations
about: Manages the accounts and policies of an AWS organisation.
options: --profile=<env> --region=<name> --output=<name> --query=<text> --endpoint-url=<url> --no-cli-pager --no-paginate --color=<name> --cli-binary-format=<name> --debug --account-id=<id> --policy-id=<id>
dry_run: --dry-run --dryrun --generate-cli-skeleton
operations: |
  0   describe-*|list-*  # shows accounts and policies
  3   create-*|update-*|attach-policy|detach-policy|move-account|invite-account-to-organization|enable-*|disable-*|register-delegated-administrator  # changes accounts or what they may do
  3d  delete-*  # deletes a policy or unit
  4d  close-account|delete-organization|leave-organization|remove-account-from-organization  # closes an account or takes it out of the organisation
