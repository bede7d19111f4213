version: 1
program: aws cloudwatch
about: Reads metrics and manages CloudWatch alarms.
options: --profile=<env> --region=<name> --output=<name> --query=<text> --endpoint-url=<url> --no-cli-pager --no-paginate --color=<name> --cli-binary-format=<name> --debug --namespace=<name> --alarm-names=<name>
dry_run: --dry-run --dryrun --generate-cli-skeleton
operations: |
  0   describe-*|list-*|get-*|wait [<name>]  # shows metrics and alarms
  2p  put-*|set-alarm-state|enable-*  # changes metrics, alarms or dashboards
  3   disable-*  # silences alarms
  3d  delete-*  # deletes alarms or dashboards
