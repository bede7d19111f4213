version: 1
program: sl
about: Sapling version control.
options: -R|--repository=<dir> --cwd=<dir>
operations: |
  0   status|st|log|smartlog|ssl|diff|show|annotate|blame|cat|root|journal [<file>]  # shows the repository's state or history
  1   clone|init|pull|add|addremove|forget|commit|amend|absorb|fold|split|rebase|graft|goto|next|prev|hide|unhide|undo|redo|uncommit|shelve|unshelve|bookmark [-m=<text>] [<name>]  # changes the local repository
  2   push [--to=<branch>]  # publishes commits
  2   pr submit  # opens or updates pull requests
  3d  push -f|--force|--delete  # overwrites or deletes a remote branch
  2d  revert <file>  # discards the changes to these files
  3d  revert -a|--all  # discards all uncommitted changes
  3d  goto -C|--clean [<id>]  # discards all uncommitted changes
  3d  clean|purge  # deletes untracked files
