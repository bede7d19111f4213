version: 1
program: gsutil
about: Command line for Google Cloud Storage.
options: -m -q -o=<pair> -u=<id>
operations: |
  0   ls|du|cat|stat|hash|version [<bucket>]  # lists or reads objects
  0   <group> get|list <bucket>  # shows a bucket's settings
  2p  cp|mv|mb|rsync|compose|setmeta|rewrite [-r] <bucket>  # copies or changes objects
  3d  rsync -d [-r] <dir> <bucket>  # makes the destination match, deleting its other files
  0   rsync -n [-r] <dir> <bucket>  # shows what would be copied
  0   rsync -n -d [-r] <dir> <bucket>  # shows what would be copied and deleted
  3d  rm|rb [-f] <bucket>  # deletes objects or an empty bucket
  4d  rm -r|-R [-a] <bucket>  # deletes every object under a path
  2p  cors|label|web|logging|versioning|defstorageclass set|ch <bucket>  # changes a bucket's settings
  3d  lifecycle set <file> <bucket>  # sets when objects are deleted
  3   iam|acl|defacl|pap|ubla|retention set|ch|lock|clear <bucket>  # changes access or retention
  4   iam ch allUsers*|allAuthenticatedUsers* <bucket>  # makes the bucket public
  4   acl|defacl set public-read|public-read-write <bucket>  # makes the objects public
  4   acl|defacl ch -u=AllUsers* <bucket>  # makes the objects public
  4   cp -a=public-read <file> <bucket>  # uploads objects for everyone to read
  3   signurl <file>  # makes a link that needs no login
  3   hmac create|delete <id>  # creates or deletes an access key
  3   versioning set off <bucket>  # stops keeping old versions
  3   cat gs://*.env|gs://*.pem|gs://*.key|gs://*.tfstate|gs://*credentials*|gs://*secret*  # shows a file of secrets
  1   cp|rsync [-r] gs://* .|./*|/tmp/*  # downloads objects
