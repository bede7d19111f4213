version: 1
service: google drive
about: Searches, reads, uploads, shares and deletes files in Google Drive.
aliases: [gdrive, googledrive, google workspace]
operations: |
  1   create_file|create_drive_file|create_folder|upload_file|copy_file|create_text_file name=<name>  # adds a file to the user's drive
  2   update_file|update_drive_file|move_file|move_item|rename_item|trash_file fileId=<id>  # changes, moves or trashes a file
  3   share_file|share_drive_file|create_permission|add_permission|update_permission|permissions_create fileId=<id> email=<email>  # shares the file
  4   share_file|share_drive_file|create_permission|add_permission|permissions_create type|share_type=anyone fileId=<id>  # opens the file to anyone with the link
  4   share_file|create_permission|add_permission|update_permission role=owner fileId=<id>  # hands the file to another owner
  4   transfer_ownership|transfer_drive_ownership fileId=<id> email=<email>  # hands the file to another owner
  4d  empty_trash|delete_drive  # deletes all the files in it for good
  0   list_*|get_*|search_*|search|fetch|read_*|download_*|export_*  # searches or reads files
  3d  delete_*  # deletes what it names
  3d  update_file trashed=true  # moves the file to the trash
