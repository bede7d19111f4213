version: 1
service: splunk
about: Inspects Splunk indexes, saved searches and stores.
operations: |
  0   health_check|current_user|indexes_and_sourcetypes  # shows the server's state
  2   create_saved_search|create_kvstore_collection|create_index name=<name>  # creates a search, a store or an index
  4d  delete_index|delete_kvstore_collection name=<name>  # deletes it with all its data
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
