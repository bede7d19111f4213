version: 1
program: dolt
about: A SQL database with Git-style version control.
operations: |
  0   status|log|diff|show|ls|blame|version [<name>]  # shows tables or history
  1   init|clone|add|commit|checkout|branch|merge|fetch|pull|tag|dump|sql-server|gc [<name>]  # changes the local database or its history
  2   push [<name>]  # publishes commits
  3d  push -f|--force [<name>]  # overwrites the remote branch
  3d  reset --hard [<branch>]  # discards all uncommitted changes
  3d  clean  # deletes untracked tables
  3d  table rm <name>  # removes a table
  1   config|remote [<name>]  # changes local settings
  3d  branch -D <branch>  # deletes a branch with its data
  3d  push <name> :*  # deletes a remote branch
