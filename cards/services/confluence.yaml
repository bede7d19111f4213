version: 1
service: confluence
about: Reads and writes Confluence pages, comments and spaces.
operations: |
  0   confluence_search|search query=<text>  # searches pages
  2   confluence_create_page|create_page|createConfluencePage space_key=<id> title=<text> content=<text>  # creates a page
  2   confluence_update_page|update_page|updateConfluencePage|move_page page_id=<id> title=<text> content=<text>  # saves a new version of a page, or moves it
  2   confluence_add_comment|add_comment|createConfluenceFooterComment|createConfluenceInlineComment|create_footer_comment|create_inline_comment page_id=<id> content=<text>  # posts a comment
  1   confluence_add_label|add_label page_id=<id> name=<name>  # labels a page
  3d  confluence_delete_page|delete_page page_id=<id>  # deletes the page
  4d  confluence_delete_space|delete_space space_key=<id>  # deletes the space and all its pages
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
