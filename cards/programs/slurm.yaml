version: 1
suite: slurm
about: Submits, lists and cancels jobs on a Slurm cluster.
operations: |
  0   squeue|sinfo|sacct|sstat|sprio|sshare [<name>]  # shows jobs or nodes
  0   scontrol|sacctmgr show|list|ping [<name>]  # shows the cluster's settings
  2   sbatch|salloc [<file>]  # submits a job
  2   scancel <id>  # cancels jobs
  3   scancel -u|--user|-p|--partition|-A|--account=<name>  # cancels every job of a user, partition or account
  2   scontrol hold|release|requeue <id>  # holds or repeats a job
  3   scontrol update|reconfigure|shutdown|reboot|delete [<pair>]  # changes the cluster or its jobs
  3   sacctmgr add|create|modify|delete|remove <name>  # changes who may use the cluster
