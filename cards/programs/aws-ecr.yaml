version: 1
program: aws ecr
about: Manages container images in ECR.
options: --profile=<env> --region=<name> --output=<name> --query=<text> --endpoint-url=<url> --no-cli-pager --no-paginate --color=<name> --cli-binary-format=<name> --debug --repository-name=<name>
dry_run: --dry-run --dryrun --generate-cli-skeleton
operations: |
  0   describe-*|list-*|get-*|batch-get-*|batch-check-layer-availability|wait [<name>]  # shows repositories and images
  2a  get-login-password|get-login|get-authorization-token  # prints a short-lived registry password
  2   create-repository|start-image-scan|put-image-scanning-configuration|put-image-tag-mutability  # creates or adjusts a repository
  3   put-image|set-repository-policy|put-registry-policy  # publishes an image or changes access
  3d  batch-delete-image|put-lifecycle-policy|delete-*  # deletes images or settings
  4d  delete-repository --force  # deletes the repository and all its images
  3   put-replication-configuration  # copies images to other registries
