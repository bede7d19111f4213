version: 1
service: snowflake
about: Searches Snowflake data and manages its objects.
operations: |
  0   describe_object|describe_table|describe_semantic_view|query_semantic_view|show_semantic_metrics|show_semantic_dimensions|cortex_search|cortex_analyst name=<name>  # reads data or definitions
  2p  create_object|create_or_alter_object object_type=<name>  # creates or alters an object
  4d  create_object mode=replace object_type=<name>  # replaces the object and loses its data
  3d  drop_object object_type=<name>  # drops the object
  4d  drop_object object_type=database|schema|table  # drops it with all its data
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
  3   create_object|create_or_alter_object object_type=user|role  # creates or changes an account or a role
