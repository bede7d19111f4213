version: 1
service: weaviate
about: Searches and manages Weaviate collections and objects.
operations: |
  0   query|hybrid_search|semantic_search|keyword_search query=<text>  # searches objects
  2   insert-one|insert_object|create_collection collection=<name>  # adds an object or a collection
  4d  delete_collection|delete_class collection=<name>  # deletes the collection with all its objects
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
