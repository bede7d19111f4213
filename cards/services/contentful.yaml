version: 1
service: contentful
about: Edits and publishes entries, assets and content types in Contentful.
operations: |
  2   create_entry|update_entry|upload_asset|update_asset|archive_entry|create_environment entryId=<id>  # changes unpublished content
  3   publish_entry|unpublish_entry|publish_asset|unpublish_asset entryId=<id>  # changes what the public sees
  2p  create_content_type|update_content_type|publish_content_type environmentId=<id> name=<name>  # changes the content model
  4d  delete_environment|delete_space environmentId=<id>  # deletes it with all its content
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
