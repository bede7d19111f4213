version: 1
program: airflow
about: Command line of the Apache Airflow workflow scheduler.
options: -o|--output=<name> -y|--yes -s|--start-date=<name> -e|--end-date=<name>
dry_run: --dry-run
operations: |
  0   version|info|plugins|cheat-sheet|providers  # shows the installation
  0   dags|tasks|pools|users|roles|variables|jobs|db list|list-*|show|state|details|report|render|next-execution|check|check-migrations [<name>]  # shows workflows and their state
  1   standalone|scheduler|webserver|api-server|triggerer|dag-processor  # starts a component
  1p  dags|tasks test|reserialize [<name>]  # runs a workflow locally
  2p  dags|tasks trigger|pause|unpause|backfill|run|clear <name>  # starts, pauses or repeats work
  2p  backfill create  # runs a workflow for past dates
  2p  variables|connections|pools set|add|import [<name>]  # changes a setting
  1p  db init|migrate|upgrade  # migrates the metadata database
  3   connections|variables get|export [<name>]  # shows stored values, with passwords
  3   connections|config list  # shows settings, with passwords
  3   users|roles create|add-role|add-perms|reset-password  # grants access
  3d  dags|variables|connections|pools|users|roles delete [<name>]  # deletes it, with its history
  3d  db clean|downgrade|drop-archived  # deletes history from the metadata database
  4d  db reset  # drops the whole metadata database
  3   config get-value <name> *password*|*secret*|*_key|*conn*  # shows a secret setting
