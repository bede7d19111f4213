version: 1
program: aws ecs
about: Runs containers as ECS services and tasks.
options: --profile=<env> --region=<name> --output=<name> --query=<text> --endpoint-url=<url> --no-cli-pager --no-paginate --color=<name> --cli-binary-format=<name> --debug --cluster=<env> --service=<name> --task-definition=<name>
dry_run: --dry-run --dryrun --generate-cli-skeleton
operations: |
  0   describe-*|list-*|wait [<name>]  # shows services and tasks
  2   register-task-definition|create-cluster  # registers a definition or cluster
  2p  create-service|update-*|run-task|start-task|stop-task|deploy|execute-command [--force-new-deployment] [--desired-count=<number>]  # deploys or changes a service or task
  3   update-service --desired-count=0  # stops every task of a service
  3d  delete-*|deregister-* [--force]  # deletes a service or definition
  4d  delete-cluster  # deletes the cluster
  3   execute-command --command=env|printenv*  # shows a task's variables, which hold secrets
