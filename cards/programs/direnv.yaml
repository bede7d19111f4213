version: 1
program: direnv
about: Loads a folder's environment variables.
operations: |
  0   status|version|hook  # shows the setup
  1   allow|permit|grant|deny|block|revoke|reload|prune [<dir>]  # trusts or reloads a folder's settings
  3   export|dump [<name>]  # shows the environment with its secrets
