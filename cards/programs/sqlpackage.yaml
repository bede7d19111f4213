version: 1
program: sqlpackage
about: Extracts and publishes SQL Server databases.
operations: |
  1   /Action|/a=Extract|Export|Script|DeployReport|DriftReport  # writes the schema, the data or a report to a file
  2ap /Action|/a=Publish|Import  # changes a database to match a package
  3d  /p=BlockOnPossibleDataLoss=false|DropObjectsNotInSource=true  # changes a database, accepting the loss of data
  4d  /p=CreateNewDatabase=true  # drops the database, and creates it anew
