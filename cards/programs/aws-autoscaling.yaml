version: 1
program: aws autoscaling
about: Manages groups of instances that scale by themselves.
options: --profile=<env> --region=<name> --output=<name> --query=<text> --endpoint-url=<url> --no-cli-pager --no-paginate --color=<name> --cli-binary-format=<name> --debug --auto-scaling-group-name=<env>
dry_run: --dry-run --dryrun --generate-cli-skeleton
operations: |
  0   describe-*  # shows groups
  2p  create-*|update-*|put-*|set-*|attach-*|start-instance-refresh|cancel-instance-refresh|suspend-processes|resume-processes|*-standby  # resizes or changes a group
  3   set-desired-capacity|update-auto-scaling-group --desired-capacity|--max-size=0  # terminates every instance of the group
  3d  delete-*|terminate-instance-in-auto-scaling-group|detach-*  # deletes or detaches a part of a group
  4d  delete-auto-scaling-group --force-delete  # deletes the group and all its instances
