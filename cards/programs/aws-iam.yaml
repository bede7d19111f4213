version: 1
program: aws iam
about: Manages AWS users, roles, policies and access keys.
options: --profile=<env> --region=<name> --output=<name> --query=<text> --endpoint-url=<url> --no-cli-pager --no-paginate --color=<name> --cli-binary-format=<name> --debug --user-name=<user> --role-name=<name> --group-name=<name> --policy-arn=<id> --policy-name=<name> --policy-document=<file>
dry_run: --dry-run --dryrun --generate-cli-skeleton
operations: |
  0   list-*|get-*|simulate-*|generate-*|generate-service-last-accessed-details|wait [<name>]  # lists or shows identities and policies
  1   tag-*|untag-*  # changes tags
  2a  create-user|create-group|create-policy|create-instance-profile|create-service-linked-role  # creates an identity or policy with no access yet
  3   create-role|attach-*|put-*|add-*|update-*|create-policy-version|set-default-policy-version|create-*-provider  # changes who may do what
  4   attach-user-policy|attach-role-policy|attach-group-policy --policy-arn=*AdministratorAccess|*IAMFullAccess  # grants full control of the account
  3   create-access-key|create-login-profile|change-password|create-service-specific-credential|upload-*  # issues or changes credentials
  3   detach-*|remove-*|deactivate-mfa-device  # takes access or protection away
  3d  delete-*  # deletes an identity, policy or key
  4d  delete-account-password-policy|delete-saml-provider|delete-open-id-connect-provider  # removes a control on how everyone signs in
