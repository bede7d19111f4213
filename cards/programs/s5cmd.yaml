version: 1
program: s5cmd
about: Fast parallel command line for Amazon S3.
options: --endpoint-url=<url> --profile=<env> --numworkers=<number>
dry_run: --dry-run
operations: |
  0   ls|du|cat|head|select|version [<bucket>]  # lists or reads objects
  2p  cp|mv|mb|sync|pipe|run <bucket>  # copies or moves objects
  3d  sync --delete <dir> <bucket>  # makes the destination match, deleting its other files
  3d  rm|rb <bucket>  # deletes objects or a bucket
  4d  rm --all-versions <bucket>  # deletes objects with all their versions
  3   presign <bucket>  # makes a link that needs no login
  4   cp|sync --acl=public-read|public-read-write <bucket>  # makes the objects public
