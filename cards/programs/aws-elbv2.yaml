version: 1
program: aws elbv2
about: Manages load balancers and their targets.
aliases: [aws elb]
options: --profile=<env> --region=<name> --output=<name> --query=<text> --endpoint-url=<url> --no-cli-pager --no-paginate --color=<name> --cli-binary-format=<name> --debug --load-balancer-arn=<id> --target-group-arn=<id>
dry_run: --dry-run --dryrun --generate-cli-skeleton
operations: |
  0   describe-*|wait [<name>]  # shows load balancers
  2p  create-*|modify-*|register-*|add-*|set-*  # changes how traffic is routed
  3   deregister-*|remove-listener-certificates  # takes targets or certificates out of service
  3d  delete-*  # deletes a load balancer or a part of one
  2ap modify-listener|modify-rule  # changes where live traffic goes
