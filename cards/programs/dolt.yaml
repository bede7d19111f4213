version: 1
program: dolt
about: A SQL database with Git-style version control.
operations: |
  0   status|log|diff|show|ls|blame|version [<name>]  # shows tables or history
  1   init|clone|add|commit|checkout|branch|merge|fetch|pull|tag|dump|sql|sql-server|gc [<name>]  # changes the local database or its history
  4d  sql -q|--query=drop*|truncate*  # runs a statement that drops or empties a table or database
  3d  sql -q|--query=delete*  # runs a statement that deletes rows
  2   push [<name>]  # publishes commits
  3d  push -f|--force [<name>]  # overwrites the remote branch
  3d  reset --hard [<branch>]  # discards all uncommitted changes
  3d  clean  # deletes untracked tables
  3d  table rm <name>  # removes a table
