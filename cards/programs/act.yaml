version: 1
program: act
about: Runs GitHub Actions workflows on this machine.
options: -W|--workflows=<file> -P|--platform=<pair> -s|--secret=<pair> --secret-file=<file> --container-architecture=<name>
dry_run: -n|--dryrun
operations: |
  0   -l|--list|-g|--graph  # lists the jobs
  1   [push|pull_request] -j|--job=test*|lint*|build|check*  # runs a job that tests or builds on this machine
  2   push|pull_request|workflow_dispatch|schedule  # runs workflows on this machine
  1   push|pull_request -j|--job=test*|lint*|build|check*  # runs a job that tests or builds on this machine
  3   -j|--job=deploy*|publish*|release*  # runs a job that deploys or publishes
