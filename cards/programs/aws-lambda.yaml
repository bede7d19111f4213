version: 1
program: aws lambda
about: Deploys and runs Lambda functions.
options: --profile=<env> --region=<name> --output=<name> --query=<text> --endpoint-url=<url> --no-cli-pager --no-paginate --color=<name> --cli-binary-format=<name> --debug --function-name=<env>
dry_run: --dry-run --dryrun --generate-cli-skeleton
operations: |
  0   list-*|get-*|wait [<name>]  # shows functions
  2p  invoke [--payload=<text>] <file>  # runs a function
  2p  create-*|update-*|publish-*|put-* [--zip-file=<file>]  # deploys or changes a function
  3   put-function-concurrency --reserved-concurrent-executions=0  # stops the function from running
  3   add-permission|remove-permission|add-layer-version-permission|create-function-url-config  # changes who may call a function
  3d  delete-*  # deletes a function or a part of one
  3   get-function|get-function-configuration|list-functions --query=*Environment*  # shows variables, which hold secrets
  2ap update-function-configuration --environment=<text>  # replaces all of a function's variables
  3   get-function|get-function-configuration  # shows a function with its variables, which hold secrets
  0   get-function|get-function-configuration --query=<text>  # shows a part of a function's settings
