version: 1
service: trello
about: Works with Trello boards, lists and cards.
operations: |
  1   set_active_board|set_active_workspace boardId=<id>  # picks the board to work on
  2   add_card_to_list|create_card|update_card_details|update_card|move_card|archive_card cardId=<id> name=<name>  # creates, changes or archives a card
  2   add_list_to_board|archive_list|create_board|add_comment name=<name>  # changes a board or posts a comment
  2   update_board boardId=<id>  # changes the board
  4   update_board permissionLevel=public boardId=<id>  # makes the board public
  4d  delete_board boardId=<id>  # deletes the board and all its cards for good
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
