version: 1
program: mlflow
about: Command line of MLflow experiment tracking.
options: --backend-store-uri=<url> -x|--experiment-id=<id> --run-id=<id>
operations: |
  0   experiments|runs|artifacts|deployments search|list|describe|get|csv  # shows experiments
  1   ui|server|run|doctor|models [<name>]  # runs a project, model or server locally
  1   artifacts download  # downloads artifacts
  2   experiments|runs|artifacts create|rename|restore|delete|log-artifact|log-artifacts  # changes experiments, which can be restored
  2p  db|deployments upgrade|create|update [<url>]  # migrates the database or deploys a model
  3d  deployments delete  # deletes a deployment
  3d  gc [--older-than=<name>]  # erases deleted runs and their artifacts for good
