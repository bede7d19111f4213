version: 1
service: clickhouse
about: Lists ClickHouse databases and tables and manages cloud services.
operations: |
  0   describe_table database=<name> table=<name>  # shows a table's columns
  4d  drop_table|drop_database|delete_service name=<name>  # deletes it with all its data
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
