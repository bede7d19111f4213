version: 1
program: dvc
about: Data version control for datasets, models and pipelines.
options: -r|--remote=<name> -j|--jobs=<number>
dry_run: --dry
operations: |
  0   status|diff|dag|list|ls|doctor|version|root|du|params|metrics|check-ignore [<name>]  # shows data and pipelines
  1   init|add|commit|repro|fetch|pull|checkout|get|get-url|import|import-url|update|move|remove|stage|freeze|unfreeze|plots|config|remote|install|unprotect|queue [<file>]  # tracks, fetches or rebuilds data
  1   exp run|show|list|diff|apply|branch|save|pull [<name>]  # runs or shows experiments
  2   push [<file>]  # uploads data
  2   exp push <name>  # uploads experiments
  2d  exp remove|rm [<name>]  # deletes experiments
  3d  checkout|pull -f|--force  # discards uncommitted changes to data
  3d  gc [-w|--workspace] [-f]  # deletes other versions of the data from the cache
  4d  gc -c|--cloud [-w|--workspace] [-f]  # deletes other versions of the data from remote storage
  3d  destroy [-f]  # removes all tracking files and the cache
