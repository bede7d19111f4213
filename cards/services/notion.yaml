version: 1
service: notion
about: Reads and writes Notion pages, databases and comments.
operations: |
  0   notion-search|search|fetch|API-post-search|API-post-database-query|API-query-data-source|query_database|query_data_sources query=<text>  # searches or reads pages
  2   notion-create-pages|create-pages|create_page|API-post-page|duplicate-page title=<text>  # creates pages
  2   notion-update-page|update-page|move-pages|API-patch-page|API-patch-block-children|API-update-a-block|append_block_children page_id=<id>  # changes or moves a page
  3d  notion-update-page|update-page|API-patch-page archived|in_trash=true page_id=<id>  # moves the page and its children to the trash
  2   notion-create-database|create-database|update-database|update-data-source|API-create-a-database|API-update-a-database title=<text>  # creates or changes a database
  3d  notion-update-database|update-database|update-data-source in_trash=true database_id=<id>  # moves the database and its rows to the trash
  2   notion-create-comment|create-comment|API-create-a-comment page_id=<id>  # posts a comment
  0   list_*|get_*|retrieve_*|API-get-*|API-retrieve-*  # reads pages, blocks or users
  3d  delete_*|API-delete-*  # deletes a block or a page
