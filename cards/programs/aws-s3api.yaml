version: 1
program: aws s3api
about: Manages S3 buckets, objects and their access rules.
options: --profile=<env> --region=<name> --output=<name> --query=<text> --endpoint-url=<url> --no-cli-pager --no-paginate --color=<name> --cli-binary-format=<name> --debug --bucket=<bucket> --key=<file> --prefix=<name> --version-id=<id>
dry_run: --dry-run --dryrun --generate-cli-skeleton
operations: |
  0   list-*|get-*|head-*|select-object-content|wait [<name>]  # lists or reads buckets and objects
  2p  create-bucket|put-object|copy-object|restore-object|*-multipart-upload|upload-part*|put-*-tagging|put-bucket-cors|put-bucket-encryption|put-bucket-versioning|put-bucket-notification-configuration [--body=<file>]  # writes an object or changes a setting
  3   put-bucket-policy|put-bucket-acl|put-object-acl|put-public-access-block|put-bucket-replication|put-bucket-website|put-bucket-logging|put-bucket-ownership-controls|put-object-lock-configuration|put-object-retention  # changes access to or protection of the data
  3   put-bucket-versioning --versioning-configuration=*Suspended*  # stops keeping old versions
  3d  put-bucket-lifecycle|put-bucket-lifecycle-configuration  # sets rules that can expire objects
  4   put-bucket-acl|put-object-acl|put-object|create-bucket --acl=public-read|public-read-write|authenticated-read  # makes the data public
  4   delete-public-access-block  # lets the bucket be made public
  4   put-public-access-block --public-access-block-configuration=*false*  # lets the bucket be made public
  3d  delete-object|delete-bucket-*  # deletes an object or a bucket's setting
  4d  delete-objects|delete-bucket  # deletes many objects or the bucket
  4   put-bucket-acl|put-object-acl --grant-read|--grant-full-control=*AllUsers*  # makes the data public
  3   put-object-legal-hold  # changes an object's protection
  3   get-object --key=*.env|*.pem|*.key|*.tfstate|*credentials* <file>  # fetches a file of secrets
