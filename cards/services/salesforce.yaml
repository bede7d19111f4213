version: 1
service: salesforce
about: Reads and changes Salesforce records and metadata.
aliases: [sfdc]
operations: |
  0   salesforce_describe_object|describe_object|query_records|aggregate_query|run_soql_query|read_apex|read_apex_trigger objectName=<name>  # reads records or metadata
  2   salesforce_dml_records|dml_records|create_record|update_record|upsert_record objectName=<name>  # adds or changes records
  3d  salesforce_dml_records|dml_records operation=delete objectName=<name>  # deletes the records
  2ap salesforce_deploy_metadata|deploy_metadata|write_apex|write_apex_trigger|manage_object|manage_field usernameOrAlias=<name>  # changes the org's code or schema
  1   salesforce_retrieve_metadata|retrieve_metadata|run_apex_test usernameOrAlias=<name>  # fetches metadata or runs tests
  3   salesforce_assign_permission_set|assign_permission_set|manage_field_permissions name=<name>  # changes who has access
  4d  salesforce_bulk_delete|bulk_delete|delete_org objectName=<name>  # deletes many records or a whole org
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
