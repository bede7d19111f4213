version: 1
service: dropbox
about: Searches, uploads, shares and deletes files in Dropbox.
operations: |
  1   upload_file|upload|create_folder|copy_item|copy path=<file>  # adds a file or a folder
  2d  upload_file|upload mode=overwrite path=<file>  # replaces the stored file
  2   move_item|move|restore_file path=<file>  # moves or restores a file
  3   create_shared_link|get_sharing_link|share_folder|add_folder_member|add_file_member path=<file>  # shares a file or a folder
  4   create_shared_link audience|requested_visibility=public path=<file>  # opens the file to anyone with the link
  3d  delete|permanently_delete|safe_delete_item path=<file>  # deletes a file or a folder
  0   list_*|get_*|search_*|search|download_*  # searches or reads files
  3d  delete_*  # deletes what it names
