version: 1
program: s3cmd
about: Command line for Amazon S3 and compatible storage.
options: -c|--config=<file> --host=<host> --region=<name>
dry_run: -n|--dry-run
checked: "2.3.0"
operations: |
  0   ls|la|du|info|multipart|getlifecycle [<bucket>]  # lists buckets or objects
  1   get [-r|--recursive] <bucket>  # downloads objects
  2p  put|cp|mv|mb|sync|modify|restore|setcors <bucket>  # uploads or changes objects
  3d  sync --delete-removed <dir> <bucket>  # makes the destination match, deleting its other files
  3d  del|rm|rb|expire|setlifecycle <bucket>  # deletes an object or bucket, now or later
  4d  del|rm|rb -r|--recursive [-f|--force] <bucket>  # deletes every object under a path
  3   setacl|setpolicy|delpolicy|signurl|ws-create <bucket>  # changes who has access
  4   setacl|put|sync -P|--acl-public <bucket>  # makes the objects public
  3   --dump-config  # shows the access keys
