version: 1
program: gh pr
about: Lists, reviews, opens and merges GitHub pull requests.
options: -R|--repo=<name> --json=<name> -q|--jq=<text> --template=<text> -b|--body=<text> -F|--body-file=<file>
checked: "2.102.0"
operations: |
  0   list|ls [-s|--state=<name>] [-A|--author=<user>] [-L|--limit=<number>] [-S|--search=<text>] [-H|--head=<branch>] [-B|--base=<branch>] [-l|--label=<name>]  # lists pull requests
  0   view|status [-c|--comments] [-w|--web] [<number>]  # shows a pull request
  0   diff [--name-only] [--patch] [<number>]  # shows a pull request's changes
  0   checks [--watch] [--required] [--fail-fast] [-i|--interval=<number>] [<number>]  # shows a pull request's checks
  1   checkout|co [--detach] <number>  # checks out a pull request
  2d  checkout|co -f|--force <number>  # resets the local branch to the pull request
  2   create|new [-t|--title=<text>] [-B|--base=<branch>] [-H|--head=<branch>] [-d|--draft] [-f|--fill] [-l|--label=<name>] [-r|--reviewer=<user>] [-a|--assignee=<user>]  # opens a pull request
  0   create|new --dry-run  # shows the pull request that would be opened
  2   edit [-t|--title=<text>] [-B|--base=<branch>] [--add-label=<name>] [--remove-label=<name>] [--add-reviewer=<user>] [<number>]  # changes a pull request
  2   comment [--edit-last] [<number>]  # comments on a pull request
  2   review [-a|--approve] [-c|--comment] [-r|--request-changes] [<number>]  # reviews a pull request
  2   ready|reopen|lock|unlock [--undo] [<number>]  # changes a pull request's state
  2   close [-c|--comment=<text>] <number>  # closes a pull request
  2   update-branch [--rebase] [<number>]  # brings a pull request up to date
  2   revert <number>  # opens a pull request that undoes another
  2   merge [-s|--squash] [-m|--merge] [-r|--rebase] [--auto] [-d|--delete-branch] [-t|--subject=<text>] [<number>]  # merges a pull request
  3   merge --admin [-s|--squash] [-d|--delete-branch] [<number>]  # merges a pull request past its required reviews and checks
  2da close -d|--delete-branch [-c|--comment=<text>] <number>  # closes a pull request, and deletes its unmerged branch
  4   create|new|comment|edit -F|--body-file=.env|*/.env|*.env.prod*|*.pem|*id_rsa|*credentials  # posts a file of secrets
