version: 1
service: monday
about: Works with monday.com boards, items and updates.
operations: |
  2   create_item|change_item_column_values|move_item_to_group boardId=<id> itemId=<id>  # creates or changes an item
  2   create_update|create_board|create_column|create_group|create_doc boardId=<id>  # posts an update or adds to a board
  3d  delete_column boardId=<id> columnId=<id>  # deletes the column with its values in every item
  4d  delete_workspace workspaceId=<id>  # deletes the workspace and all its boards
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
