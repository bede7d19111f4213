version: 1
service: bigquery
about: Inspects and manages BigQuery datasets and tables.
aliases: [big query]
operations: |
  0   describe_table|ask_data_insights|forecast dataset=<name> table=<name>  # describes or analyses a table
  2   create_dataset|create_table|insert_rows dataset=<name> table=<name>  # adds a dataset, a table or rows
  4d  delete_dataset|delete_table dataset=<name>  # deletes it with all its data
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
