version: 1
program: jj
about: Jujutsu version control, which works with Git.
options: -R|--repository=<dir> --no-pager -r|--revision=<id> -m|--message=<text>
dry_run: --dry-run
operations: |
  0   status|st|log|diff|show|evolog|interdiff|root [<file>]  # shows the state or history
  0   bookmark|op|operation|file|config|workspace|tag list|log|show|get|annotate  # lists or shows
  1   new|describe|desc|commit|edit|squash|split|rebase|absorb|duplicate|abandon|restore|resolve|revert|undo|redo|next|prev|fix [<id>]  # changes local commits, which can be undone
  1   bookmark create|set|move|rename|track|untrack|forget <branch>  # changes a bookmark
  2   bookmark delete <branch>  # deletes a bookmark
  1   git fetch|clone|init|import|export|remote  # fetches or sets up a repository
  2   git push [-b|--bookmark=<branch>] [-c|--change=<id>] [--all]  # publishes commits
  3d  git push --deleted  # deletes branches on the remote
  1   op|operation restore|revert <id>  # returns to an earlier state
  3d  op|operation abandon <id>  # erases the record from which earlier states are recovered
  0   op|operation|util|bookmark|b|git diff|l|completion|root  # lists or shows
  1   b|workspace|file|config|sparse c|s|m|create|set|move|add|forget|track|untrack|edit|unset|update-stale [<name>]  # changes local bookmarks, files or settings
