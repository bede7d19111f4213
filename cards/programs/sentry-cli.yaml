version: 1
program: sentry-cli
about: Manages Sentry releases, source maps and issues.
options: -o|--org=<name> -p|--project=<name> --auth-token=<text> --url=<url>
operations: |
  0   info  # checks the setup
  0   releases|projects|issues|events|organizations|repos|monitors|deploys list|info|propose-version [<version>]  # lists releases or issues
  1   sourcemaps inject <dir>  # marks the built files
  2   releases|deploys new|finalize|set-commits|archive|restore [<version>]  # records a release
  2   sourcemaps|debug-files upload <dir>  # uploads debugging files
  2   issues resolve|mute|unresolve [-i|--id=<id>]  # changes issues' state
  3   issues resolve|mute -a|--all  # silences every issue
  2   send-event [-m=<text>]  # records an event
  3d  releases delete <version>  # deletes a release
  3d  releases files <version> delete  # deletes a release's files
