version: 1
program: tk
about: Tanka, which applies Jsonnet configuration to Kubernetes.
operations: |
  0   show|diff|eval|status|lint [<env>]  # shows manifests or what would change
  1   init|fmt|export|tool|env [<dir>]  # writes project files
  2p  apply [--auto-approve=<name>] <env>  # creates or updates resources
  3d  prune <env>  # deletes the resources that the configuration lacks
  4d  delete <env>  # deletes all of an environment's resources
