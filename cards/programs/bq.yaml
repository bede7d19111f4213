version: 1
program: bq
about: Command line of Google BigQuery.
options: --project_id=<id> --location=<name> --format=<name> --dataset_id=<name> --nouse_legacy_sql
dry_run: --dry_run
operations: |
  0   ls|show|head|version|info|wait|get-iam-policy|mkdef [<name>]  # shows datasets, tables or jobs
  2p  mk|load|insert|cp|extract|update|cancel|partition <name>  # creates, loads or changes a table
  4d  load|query --replace <name>  # replaces all of a table's rows
  3d  cp -f|--force <name> <name>  # overwrites the destination table
  3d  update --expiration|--default_table_expiration|--time_partitioning_expiration=<number> <name>  # sets when data is deleted
  3   add-iam-policy-binding|remove-iam-policy-binding|set-iam-policy [--role=<name>] <name>  # changes who has access
  4   add-iam-policy-binding --member=allUsers|allAuthenticatedUsers <name>  # makes the data public
  4d  truncate <name>  # empties a table
  4d  rm [-f|--force] [-t|--table] <name>  # deletes a table or dataset
  4d  rm -r|--recursive [-f|--force] [-d|--dataset] <name>  # deletes a dataset with all its tables
  3   update --source=<file> <name>  # replaces a dataset's access rules
