version: 1
program: semantic-release
about: Works out the next version and publishes it.
dry_run: -d|--dry-run|--noop
operations: |
  3   [--no-ci] [--ci]  # tags and publishes a release
  0   version --print  # shows the next version
