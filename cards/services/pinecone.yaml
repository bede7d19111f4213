version: 1
service: pinecone
about: Searches and manages Pinecone vector indexes.
checked: "@pinecone-database/mcp 0.3.0"
operations: |
  0   describe-index|describe-index-stats|cascading-search|rerank-documents name=<name>  # describes or searches an index
  2   create-index-for-model|create_index|upsert-records name=<name>  # creates an index or writes records
  4d  delete_index|delete_namespace name=<name>  # deletes it with all its vectors
  4d  delete_vectors|delete_records deleteAll|delete_all=true namespace=<env>  # deletes every vector in the namespace
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
