version: 1
program: np
about: Versions and publishes an npm package.
dry_run: --preview
operations: |
  3   [<version>] [--yolo] [--any-branch]  # tags and publishes the package
