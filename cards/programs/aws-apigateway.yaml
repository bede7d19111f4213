version: 1
program: aws apigateway
about: Manages API Gateway APIs, stages and keys.
aliases: [aws apigatewayv2]
options: --profile=<env> --region=<name> --output=<name> --query=<text> --endpoint-url=<url> --no-cli-pager --no-paginate --color=<name> --cli-binary-format=<name> --debug --rest-api-id=<id> --api-id=<id> --stage-name=<env>
dry_run: --dry-run --dryrun --generate-cli-skeleton
operations: |
  0   get-*  # shows APIs
  3   get-api-key|get-api-keys --include-value|--include-values  # shows API keys
  3   create-api-key  # issues an API key
  2p  create-*|put-*|update-*|import-*|flush-*|test-invoke-*  # deploys or changes an API
  3d  delete-*  # deletes a part of an API
  4d  delete-rest-api|delete-api  # deletes the API with all its stages
