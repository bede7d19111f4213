version: 1
program: shopctl
about: Runs and migrates the shop's database.
aliases: [shop]
options: -c|--config=<file> --env=<env> -v|--verbose
dry_run: --dry-run
operations: |
  0   status [--json]                # shows which migrations have run
  0   list-*|show-* [<name>]         # lists or shows records
  2p  migrate [<version>]            # applies the pending migrations
  4d  migrate zero                   # undoes every migration, which drops every table
  3d  purge <name> [-y|--yes]        # deletes one customer's data
  4d  purge -a|--all                 # deletes every customer's data
