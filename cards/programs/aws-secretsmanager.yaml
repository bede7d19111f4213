version: 1
program: aws secretsmanager
about: Stores and reads secrets in Secrets Manager.
options: --profile=<env> --region=<name> --output=<name> --query=<text> --endpoint-url=<url> --no-cli-pager --no-paginate --color=<name> --cli-binary-format=<name> --debug --secret-id=<env>
dry_run: --dry-run --dryrun --generate-cli-skeleton
operations: |
  0   list-*|describe-secret|get-resource-policy|get-random-password|validate-resource-policy  # lists secrets without their values
  3   get-secret-value|batch-get-secret-value  # shows a secret
  2p  create-secret|restore-secret [--name=<name>] [--secret-string=<text>]  # stores a secret
  3   put-secret-value|update-secret*|rotate-secret  # replaces a secret
  3   put-resource-policy|delete-resource-policy  # changes who may read a secret
  3d  delete-secret  # deletes a secret after a waiting time
  4d  delete-secret --force-delete-without-recovery  # deletes a secret with no way back
