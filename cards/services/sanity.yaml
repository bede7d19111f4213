version: 1
service: sanity
about: Edits and publishes documents and datasets in Sanity.
operations: |
  0   query_documents|semantic_search|read_docs query=<text>  # reads documents
  2   create_document|update_document|patch_document|transform_document|translate_document|create_release|create_dataset dataset=<name>  # changes drafts or adds a dataset
  3   publish_document|publish_documents|unpublish_document|unpublish_documents|publish_release|schedule_release id=<id>  # changes what the public sees
  2   update_dataset name=<name>  # changes the dataset
  4   update_dataset aclMode=public name=<name>  # opens the dataset to everyone
  4d  delete_dataset name=<name>  # deletes the dataset and all its documents
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
