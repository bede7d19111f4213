version: 1
service: airtable
about: Reads and changes Airtable bases, tables and records.
checked: "airtable-mcp-server 1.14.0"
operations: |
  0   describe_table baseId=<id> tableId=<id>  # shows a table's fields
  2   create_record|create_records|update_record|update_records|create_comment baseId=<id> tableId=<id>  # adds or changes records
  2   create_table|update_table|create_field|update_field baseId=<id> name=<name>  # adds or changes a table or a field
  3d  delete_records|delete_record baseId=<id> tableId=<id> recordIds=<id>  # deletes the records
  4d  delete_table|delete_base baseId=<id>  # deletes it with all its records
  2   upload_attachment baseId=<id> recordId=<id>  # attaches a file to a record
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
