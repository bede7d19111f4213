version: 1
program: aws s3
about: Copies, lists and deletes files in S3 buckets.
options: --profile=<env> --region=<name> --output=<name> --query=<text> --endpoint-url=<url> --no-cli-pager --no-paginate --color=<name> --cli-binary-format=<name> --debug --exclude=<name> --include=<name> --storage-class=<name> --content-type=<name> --cache-control=<text> --quiet --only-show-errors
dry_run: --dry-run --dryrun --generate-cli-skeleton
operations: |
  0   ls [--recursive] [--human-readable] [--summarize] [<bucket>]  # lists buckets or objects
  1   cp|sync s3://* <dir> [--recursive]  # downloads objects
  2p  cp|sync <file> s3://* [--recursive]  # uploads files
  2p  cp|sync s3://* s3://* [--recursive]  # copies objects between buckets
  3d  sync --delete <dir> <dir>  # copies files and deletes those that the source lacks
  4   cp|sync|mv --acl=public-read|public-read-write <file> <bucket>  # makes the files public
  2ap mv <file> <bucket>  # moves an object
  3d  mv --recursive <dir> <bucket>  # moves many objects and deletes the originals
  2   mb <bucket>  # creates a bucket
  3d  rm <bucket>  # deletes an object
  4d  rm --recursive <bucket>  # deletes every object under the path
  3d  rb <bucket>  # deletes an empty bucket
  4d  rb --force <bucket>  # deletes the bucket and all that is in it
  3   presign [--expires-in=<number>] <bucket>  # makes a link that anyone can use to read an object
  3   website <bucket>  # serves the bucket as a website
  3   cp s3://*.env|s3://*.env.*|s3://*.pem|s3://*.key|s3://*.tfstate|s3://*credentials*|s3://*secret* <file>  # fetches a file of secrets
  4   cp|sync|mv --grants=*AllUsers* <file> <bucket>  # makes the files public
