version: 1
program: gt
about: Graphite's command line for stacked pull requests.
options: --cwd=<dir> --no-interactive -m|--message=<text>
dry_run: --dry-run
operations: |
  0   log|ls|ll|info|trunk|parent|children  # shows the stack
  1   init|create|c|modify|m|checkout|co|up|down|top|bottom|restack|track|untrack|move|fold|squash|split|absorb|rename|continue|abort|undo|get|sync [-a|--all] [<branch>]  # changes the local stack
  2   submit|ss|merge [-s|--stack] [-d|--draft]  # publishes or merges the stack's pull requests
  3d  submit|ss -f|--force  # overwrites the remote branches
  2d  delete [-f|--force] [<branch>]  # deletes a local branch
