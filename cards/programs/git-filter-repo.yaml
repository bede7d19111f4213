version: 1
program: git-filter-repo
about: Rewrites a Git repository's whole history.
dry_run: --dry-run
operations: |
  0   --analyze  # reports what takes up the history
  3d  --path|--path-glob|--path-regex|--paths-from-file|--path-rename|--subdirectory-filter|--to-subdirectory-filter=<file> [--invert-paths] [-f|--force]  # rewrites the whole history to keep, drop or move files
  3d  --replace-text|--replace-message|--mailmap|--strip-blobs-bigger-than|--message-callback|--commit-callback=<file> [-f|--force]  # rewrites the whole history
