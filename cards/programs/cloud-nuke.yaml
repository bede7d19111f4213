version: 1
program: cloud-nuke
about: Deletes all the resources of a cloud account.
options: --region=<name> --resource-type=<name> --config=<file> --force
dry_run: --dry-run --list-resource-types
operations: |
  0   inspect-aws  # lists resources
  4d  aws|gcp|defaults-aws  # deletes every matching resource in the account
