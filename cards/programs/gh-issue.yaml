version: 1
program: gh issue
about: Lists, opens, changes and deletes GitHub issues.
options: -R|--repo=<name> --json=<name> -q|--jq=<text> --template=<text> -b|--body=<text> -F|--body-file=<file>
checked: "2.102.0"
operations: |
  0   list|ls|status [-s|--state=<name>] [-l|--label=<name>] [-a|--assignee=<user>] [-L|--limit=<number>] [-S|--search=<text>]  # lists issues
  0   view [-c|--comments] [-w|--web] <number>  # shows an issue
  2   create|new [-t|--title=<text>] [-l|--label=<name>] [-a|--assignee=<user>]  # opens an issue
  2   comment [--edit-last] <number>  # comments on an issue
  2   edit [-t|--title=<text>] [--add-label=<name>] [--remove-label=<name>] [--add-assignee=<user>] <number>  # changes an issue
  2   close|reopen|lock|unlock|pin|unpin [-c|--comment=<text>] [-r|--reason=<text>] <number>  # changes an issue's state
  2   develop [-c|--checkout] <number>  # creates a branch for an issue
  0   develop -l|--list <number>  # lists an issue's branches
  2   transfer <number> <name>  # moves an issue to another repository
  3d  delete [--yes] <number>  # deletes an issue for good
  4   create|new|comment|edit -F|--body-file=.env|*/.env|*.env.prod*|*.pem|*id_rsa|*credentials  # posts a file of secrets
