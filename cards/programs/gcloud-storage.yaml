version: 1
program: gcloud storage
about: Copies, lists and deletes files in Cloud Storage buckets.
aliases: [gcloud alpha storage, gcloud beta storage]
options: --project=<env> --account=<email> --configuration=<env> --format=<name> --filter=<text> --region=<name> --zone=<name> --location=<name> --limit=<number> --impersonate-service-account=<email> --verbosity=<name> -q|--quiet --async
dry_run: --dry-run
operations: |
  0   ls|cat|du|hash [-r|--recursive] [-l] [<bucket>]  # lists or reads objects
  0   buckets|objects list|describe|get-iam-policy [<bucket>]  # shows buckets or objects
  1   cp|rsync [-r|--recursive] gs://* <dir>  # downloads objects
  2p  cp|rsync [-r|--recursive] <file> gs://*  # uploads files
  2p  cp|rsync [-r|--recursive] gs://* gs://*  # copies objects between buckets
  3d  rsync --delete-unmatched-destination-objects [-r] <dir> <dir>  # copies files and deletes those that the source lacks
  2ap mv <file> <bucket>  # moves objects
  2p  buckets|objects create|update|compose <bucket>  # creates or changes a bucket or object
  3d  buckets update --lifecycle-file=<file> <bucket>  # sets rules that can expire objects
  3   buckets add-iam-policy-binding|remove-iam-policy-binding|set-iam-policy [--member=<email>] [--role=<name>] <bucket>  # changes who has access
  4   buckets add-iam-policy-binding --member=allUsers|allAuthenticatedUsers [--role=<name>] <bucket>  # makes the bucket public
  4   [objects] cp|update --predefined-acl=publicRead <name>  # makes the files public
  3   sign-url|hmac <name>  # issues a link or key that grants access
  3d  rm <bucket>  # deletes objects
  4d  rm -r|-R|--recursive <bucket>  # deletes every object under the path
  4d  buckets delete <bucket>  # deletes the bucket
  2p  restore <bucket>  # brings deleted objects back
  3   buckets update --no-versioning|--no-public-access-prevention|--clear-retention-period|--clear-soft-delete|--lock-retention-period <bucket>  # changes how a bucket's data is protected
  4   objects|buckets update --add-acl-grant=*allUsers* <bucket>  # makes the files public
  3   cat gs://*.env|gs://*.pem|gs://*.key|gs://*.tfstate|gs://*credentials*|gs://*secret*  # shows a file of secrets
