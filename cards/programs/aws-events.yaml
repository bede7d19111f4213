version: 1
program: aws events
about: Manages EventBridge rules and buses.
options: --profile=<env> --region=<name> --output=<name> --query=<text> --endpoint-url=<url> --no-cli-pager --no-paginate --color=<name> --cli-binary-format=<name> --debug --name=<name> --rule=<name> --event-bus-name=<env>
dry_run: --dry-run --dryrun --generate-cli-skeleton
operations: |
  0   describe-*|list-*|test-event-pattern  # shows rules
  2p  put-events|put-rule|put-targets|enable-rule|create-*|update-*|start-replay  # sends events or changes rules
  3   put-permission|remove-permission  # changes who may send events
  3d  delete-*|remove-targets  # deletes a rule, target or bus
  2ap disable-rule  # stops a rule from firing
