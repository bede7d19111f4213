version: 1
service: box
about: Searches, uploads, shares and deletes files in Box.
operations: |
  0   who_am_i|read_tool|ai_ask_*|ai_qa_*|ai_extract_*|file_info_tool file_id=<id>  # reads files or answers questions on them
  1   upload_file|create_folder|copy_file|file_upload_tool|folder_create_tool name=<name>  # adds a file or a folder
  2   move_file|update_file|upload_file_version file_id=<id>  # moves or changes a file
  3   create_collaboration|create_shared_link|add_shared_link file_id=<id>  # shares a file or a folder
  4   create_shared_link|add_shared_link access=open file_id=<id>  # opens the file to anyone with the link
  3d  delete_*|file_delete_tool|folder_delete_tool  # deletes a file or a folder
  0   list_*|get_*|search_*  # lists or shows records
