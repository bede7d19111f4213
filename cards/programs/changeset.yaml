version: 1
program: changeset
about: Records changes, then versions and publishes packages.
aliases: [changesets]
operations: |
  0   status [--since=<branch>]  # shows the pending changes
  1   init|add|version|pre|tag [--empty]  # records changes or raises versions locally
  3   publish [--tag=<name>]  # publishes the packages
