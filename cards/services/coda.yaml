version: 1
service: coda
about: Reads and writes Coda documents, pages and table rows.
operations: |
  0   coda_peek_page|peek_page|resolve_link docId=<id>  # reads a page
  2   coda_create_page|create_page|append_page_content|duplicate_page|rename_page|upsert_rows|update_row docId=<id>  # adds or changes a page or rows
  2d  coda_replace_page_content|replace_page_content docId=<id> content=<text>  # replaces all the text of a page
  3   coda_add_permission|add_permission docId=<id> email=<email>  # shares the document
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
