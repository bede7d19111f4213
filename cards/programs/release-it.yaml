version: 1
program: release-it
about: Versions, tags and publishes a package.
dry_run: -d|--dry-run
operations: |
  3   [<version>] [--ci]  # tags and publishes a release
  0   --release-version|--changelog  # shows the next version or its changes
