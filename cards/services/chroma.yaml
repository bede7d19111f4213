version: 1
service: chroma
about: Searches and manages Chroma collections and documents.
aliases: [chromadb]
operations: |
  0   chroma_query_documents|query_documents|peek_collection collection_name=<name>  # reads documents
  2   chroma_create_collection|create_collection|modify_collection|fork_collection|add_documents|update_documents collection_name=<name>  # writes documents or changes a collection
  4d  chroma_delete_collection|delete_collection|reset collection_name=<name>  # deletes whole collections
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
