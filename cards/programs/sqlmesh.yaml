version: 1
program: sqlmesh
about: Plans and runs SQL models in a data warehouse.
options: -p|--paths=<dir> --gateway=<name>
operations: |
  0   info|diff|render|evaluate|audit|test|lint|table_diff|environments [<name>]  # inspects or tests the models
  1   init|format|dag|clean|ui|create_test|create_external_models  # writes project files
  1p  plan|run [--auto-apply] <env>  # builds the models of an environment
  3   plan|run [--auto-apply]  # builds the models of production, which is the default
  2p  migrate|rollback|janitor|invalidate [<env>]  # changes the state, or removes expired environments
  4d  destroy  # drops every model's tables and the state
