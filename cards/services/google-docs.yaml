version: 1
service: google docs
about: Reads and edits documents in Google Docs.
aliases: [gdocs, googledocs, google workspace]
operations: |
  1   create_document|create_doc title=<text>  # creates a document
  2   append_text|insert_text|modify_doc_text|find_and_replace_doc|replace_all_text|batch_update|insert_table|delete_range documentId=<id> text=<text>  # edits the document
  2   add_comment|reply_to_comment|resolve_comment documentId=<id>  # comments on the document
  3   share_document documentId=<id> email=<email>  # shares the document
  0   list_*|get_*|search_*|read_*  # reads documents
  3d  delete_*  # deletes what it names
