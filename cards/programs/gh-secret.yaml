version: 1
program: gh secret
about: Lists, sets and deletes the secrets of GitHub Actions.
options: -R|--repo=<name> --json=<name> -q|--jq=<text> --template=<text> -e|--env=<env> -o|--org=<name> -a|--app=<name>
checked: "2.102.0"
operations: |
  0   list|ls  # lists the names of secrets
  3   set [-b|--body=<text>] [-f|--env-file=<file>] [<name>]  # stores or replaces a secret that workflows use
  3d  delete|remove <name>  # deletes a secret, which cannot be read back
