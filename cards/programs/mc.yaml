version: 1
program: mc
about: MinIO's client for S3 storage.
aliases: [mcli]
options: --json --insecure -C|--config-dir=<dir>
dry_run: --dry-run
operations: |
  0   ls|tree|du|stat|cat|head|find|diff|ping|ready|watch [-r|--recursive] [<bucket>]  # lists or reads objects
  1   alias set|remove|rm <name>  # changes local settings
  3   alias list|ls|export [<name>]  # shows the stored access keys
  1   get <bucket>  # downloads an object
  2p  cp|mv|mb|put|pipe|mirror|tag|undo <bucket>  # copies or changes objects
  3d  mirror --remove <dir> <bucket>  # makes the destination match, deleting its other files
  3d  rm|rb <bucket>  # deletes an object or an empty bucket
  4d  rm -r|--recursive [--force] [--versions] <bucket>  # deletes every object under a path
  4d  rb --force [--dangerous] <bucket>  # deletes the bucket and all that is in it
  0   anonymous|version|ilm|retention get|list|ls|info <bucket>  # shows a bucket's settings
  2p  anonymous set none|private <bucket>  # makes a bucket private
  4   anonymous|policy set public|download|upload <bucket>  # makes a bucket public
  3   share download|upload <bucket>  # makes a link that needs no login
  3d  ilm rule add|edit <bucket>  # sets when objects are deleted or moved
  2p  version enable|suspend <bucket>  # switches versioning
  0   admin info|trace|logs <name>  # shows the server's state
  0   admin user|group|policy list|ls|info <name>  # shows who has access
  3   admin user|group|policy|accesskey add|create|remove|rm|attach|detach|disable|enable <name>  # changes who has access
  2ap admin service|config restart|stop|set|reset <name>  # restarts or changes the server
  1   cp|mirror [-r|--recursive] <bucket> .|./*|/tmp/*  # downloads objects
  0   ilm rule ls|list|export <bucket>  # shows a bucket's rules
  3   legalhold|retention clear|set <bucket>  # changes how objects are protected
  3   admin config export <name>  # shows the server's settings, with secrets
