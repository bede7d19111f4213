version: 1
service: qdrant
about: Stores and finds vectors in Qdrant collections.
operations: |
  0   qdrant-find|find|search|scroll query=<text>  # searches a collection
  1   qdrant-store|store information=<name>  # stores a note
  2   qdrant-create_collection|create_collection|upsert_points collection_name=<name>  # creates a collection or writes points
  4d  qdrant-delete_collection|delete_collection|recreate_collection collection_name=<name>  # deletes the collection with all its points
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
