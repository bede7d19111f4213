version: 1
service: postgres
about: Inspects a PostgreSQL database's schemas, indexes and health.
aliases: [postgresql]
operations: |
  0   analyze_db_health|analyze_workload_indexes|analyze_query_indexes|describe_table schema_name=<name>  # reports on tables, indexes or health
  2p  create_table|create_index table=<name>  # adds a table or an index
  4d  drop_table|truncate_table|drop_schema|drop_database name=<name>  # removes all the data in it
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
