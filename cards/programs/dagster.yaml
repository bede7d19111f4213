version: 1
program: dagster
about: Command line of the Dagster data orchestrator.
options: -f|--python-file=<file> -m|--module-name=<name> -w|--workspace=<file>
operations: |
  0   <group> list|info|print|preview|logs|validate|debug  # shows definitions or runs
  1   dev|project [<name>]  # runs or creates a local project
  1p  job|asset execute|materialize [--select=<name>]  # runs a job
  2p  job|schedule|sensor|instance launch|backfill|start|stop|restart|cursor|migrate|reindex [<name>]  # starts or stops scheduled work
  3d  run delete <id>  # deletes a run and its logs
  3d  asset|schedule wipe [--all] [<name>]  # deletes the history of assets or schedules
  4d  run wipe [--force]  # deletes every run and its logs
