version: 1
program: spark-submit
about: Submits Apache Spark jobs.
options: --class=<name> --conf=<pair> --packages=<package> --deploy-mode=<name> --py-files=<file>
operations: |
  1p  [--master=<name>] <file>  # runs a job
  2p  --master=yarn|spark:*|k8s:* <file>  # runs a job on a cluster
  0   --status <id>  # shows a job's state
  2p  --kill <id>  # stops a job
