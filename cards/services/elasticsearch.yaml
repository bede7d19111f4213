version: 1
service: elasticsearch
about: Searches and manages Elasticsearch indices and documents.
aliases: [opensearch, elastic]
operations: |
  0   search|search_documents|esql|count|analyze_text index=<name>  # searches documents
  2   index_document|update_document|create_index|put_alias|create_data_stream index=<name>  # writes a document or adds an index
  3d  update_by_query|delete_by_query index=<name>  # overwrites or deletes every document that matches
  4d  delete_index|delete_data_stream|delete_snapshot index=<name>  # deletes it with all its documents
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
