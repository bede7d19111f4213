version: 1
program: aws-nuke
about: Deletes all the resources of a cloud account.
options: -c|--config=<file> --profile=<env> --force
operations: |
  0   resource-types|explain-account|explain-config|version  # shows what it knows
  0   [run|nuke]  # lists what would be deleted
  4d  [run|nuke] --no-dry-run  # deletes every resource in the account
