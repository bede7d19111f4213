version: 1
program: op
about: Command line of the 1Password password manager.
options: --vault=<name> --account=<name> --format=<name>
dry_run: --dry-run
operations: |
  0   whoami  # shows the account
  0   <group> list|ls  # lists names
  0   vault|user|group|account get [<name>]  # shows details
  1   signin|signout|update  # changes the local session
  2   run [--env-file=<file>] <name>  # runs a command with secrets in its environment
  3   run --no-masking <name>  # runs a command that can show secrets
  3   read|inject [<url>]  # shows or writes out secrets
  3   item|document get [--reveal] [--fields=<name>] <name>  # shows a stored secret
  2   item|document|vault|group create [<name>]  # stores a new item
  3d  item|document edit|move <name>  # changes a stored secret
  4   item share <name>  # makes a link that gives a secret away
  3   vault|group user|group grant|revoke  # changes who has access
  3   user|service-account provision|confirm|suspend|create [<name>]  # changes who has access
  3d  item|document|user|group delete|rm <name>  # deletes an item or account
  4d  vault delete|rm <name>  # deletes a vault with all its secrets
  0   vault|group user|group list <name>  # shows who has access
