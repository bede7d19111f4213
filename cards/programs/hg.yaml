version: 1
program: hg
about: Mercurial version control.
options: -R|--repository=<dir> --cwd=<dir> --config=<pair> -q|--quiet
dry_run: --dry-run
checked: "6.3.2"
operations: |
  0   status|st|log|history|diff|annotate|blame|cat|summary|heads|branches|tags|id|identify|incoming|outgoing|paths|files|grep|root|verify|parents [-r|--rev=<id>] [<file>]  # shows the repository's state or history
  1   init|clone|pull|add|addremove|forget|remove|rm|move|mv|copy|commit|ci|amend|merge|resolve|graft|rebase|histedit|backout|branch|bookmark|tag|shelve|unshelve|import|export|update|up|checkout|co [-m=<text>] [<name>]  # changes the local repository
  2   push [--new-branch]  # publishes commits
  2d  revert <file>  # discards the changes to these files
  3d  revert -a|--all [--no-backup]  # discards all uncommitted changes
  3d  update|up|checkout|co -C|--clean [<branch>]  # discards all uncommitted changes
  3d  purge|clean [--all]  # deletes untracked files
  0   purge|clean -p|--print  # lists the files that would be deleted
  2d  strip|rollback [<id>]  # removes commits
  3d  strip --no-backup <id>  # removes commits for good
  2d  shelve --cleanup|-d|--delete  # deletes changes that were set aside
  3d  push -f|--force  # pushes new heads over the server's objection
