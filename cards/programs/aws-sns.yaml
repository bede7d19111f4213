version: 1
program: aws sns
about: Publishes notifications through SNS topics.
options: --profile=<env> --region=<name> --output=<name> --query=<text> --endpoint-url=<url> --no-cli-pager --no-paginate --color=<name> --cli-binary-format=<name> --debug --topic-arn=<id>
dry_run: --dry-run --dryrun --generate-cli-skeleton
operations: |
  0   list-*|get-*|check-*  # shows topics
  2p  create-*|set-*|confirm-subscription  # creates or changes a topic
  2ap publish|publish-batch [--message=<text>]  # sends a message to every subscriber
  3   publish --phone-number=<number>  # sends a text message
  3   subscribe|add-permission|remove-permission  # changes who gets or sends messages
  3d  unsubscribe|delete-*  # deletes a topic or subscription
  3   set-topic-attributes --attribute-name=Policy  # changes who may use a topic
