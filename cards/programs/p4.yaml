version: 1
program: p4
about: Perforce version control.
options: -p=<host> -u=<user> -c=<name>
operations: |
  0   info|opened|changes|describe|diff|diff2|files|filelog|fstat|have|print|where|clients|users|depots|dirs|annotate|status [<file>]  # shows files and history
  1   sync|edit|add|delete|move|reconcile|resolve|integrate|merge|unshelve|change|reopen [<file>]  # changes the workspace
  2   submit|shelve|lock|unlock [-d=<text>]  # changes the shared depot
  2d  revert <file>  # discards the changes to these files
  3d  revert ...|//...  # discards all open changes
  3d  clean  # deletes untracked files and discards unopened changes
  3d  client|user|group|label|stream|depot -d <name>  # deletes a definition from the server
  0   obliterate <file>  # reports what would be erased
  4d  obliterate -y <file>  # erases files and their history for good
  3   tickets  # shows login tickets
  3   admin stop|restart  # stops the server
