version: 1
program: aws cloudfront
about: Manages CloudFront distributions.
options: --profile=<env> --region=<name> --output=<name> --query=<text> --endpoint-url=<url> --no-cli-pager --no-paginate --color=<name> --cli-binary-format=<name> --debug --distribution-id=<id> --id=<id>
dry_run: --dry-run --dryrun --generate-cli-skeleton
operations: |
  0   list-*|get-*|describe-*|test-function|wait [<name>]  # shows distributions
  2   create-invalidation [--paths=<file>]  # clears cached files
  2p  create-*  # creates a resource
  3   update-*|publish-function|associate-alias  # changes how the live site is served
  3d  delete-*  # deletes a distribution or a part of one
