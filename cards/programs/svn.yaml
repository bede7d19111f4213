version: 1
program: svn
about: Subversion version control.
options: --username=<user> --password=<text> --non-interactive -q|--quiet -m|--message=<text> -r|--revision=<number>
dry_run: --dry-run
operations: |
  0   status|st|log|diff|di|info|list|ls|cat|blame|annotate|proplist|propget|mergeinfo [<file>]  # shows the state or history
  1   checkout|co|update|up|switch|add|merge|resolve|resolved|patch|export|cleanup|propset|propdel|copy|cp|move|mv|mkdir|delete|del|remove|rm [<file>]  # changes the working copy
  2   commit|ci|import|lock|unlock [<file>]  # changes the shared repository
  2   copy|cp|move|mv|mkdir *://*|^/*  # changes the shared repository
  3d  delete|del|remove|rm *://*|^/*  # deletes a path in the shared repository
  2d  revert <file>  # discards the changes to these files
  3d  revert -R|--recursive <dir>  # discards the uncommitted changes in a whole folder
  3d  cleanup --remove-unversioned|--remove-ignored  # deletes untracked files
  3   auth --show-passwords  # shows stored passwords
