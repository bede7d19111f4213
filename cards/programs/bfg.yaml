version: 1
program: bfg
about: Removes large files and secrets from a Git repository's history.
operations: |
  3d  -D|--delete-files|--delete-folders=<file> [--no-blob-protection] [<dir>]  # erases files from the whole history
  3d  -b|--strip-blobs-bigger-than|-rt|--replace-text=<file> [<dir>]  # rewrites the whole history
