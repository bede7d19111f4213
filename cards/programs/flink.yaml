version: 1
program: flink
about: Submits and controls Apache Flink jobs.
options: -m|--jobmanager=<host> -c|--class=<name>
operations: |
  0   list|info [<file>]  # shows jobs
  2p  run|run-application|savepoint|stop <name>  # starts a job, or saves its state
  3d  cancel <id>  # stops a job without saving its state
  3d  savepoint -d|--dispose <dir>  # deletes a job's saved state
