version: 1
program: pgbackrest
about: Backups of PostgreSQL.
options: --stanza=<name> --config=<file> --type=<name> --repo=<number>
dry_run: --dry-run
operations: |
  0   info|check|verify|version|repo-ls|help  # shows or checks the backups
  2   backup|stanza-create|stanza-upgrade|archive-push|archive-get|annotate|start  # makes or sets up backups
  3   stop  # stops backups and log archiving
  4d  restore [--delta] [--force] [--target=<name>]  # replaces the server's data with a backup
  4d  expire [--set=<name>]  # deletes old backups
  4d  stanza-delete [--force]  # deletes every backup of a server
