version: 1
program: sst
about: Deploys full-stack applications with SST.
options: --stage=<env> --verbose
operations: |
  0   diff|version  # shows what would change
  1   init|install|add|build|upgrade|types [<name>]  # sets up the project
  2p  dev|deploy|refresh|unlock  # deploys or refreshes a stage
  2p  secret|secrets set|load <name>  # sets a secret
  3   secret|secrets list|get [<name>]  # shows secrets
  3d  secret|secrets|state remove <name>  # deletes a secret or state entry
  4d  remove  # deletes a stage's resources
