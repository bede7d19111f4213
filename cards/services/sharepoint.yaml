version: 1
service: sharepoint
about: Reads, uploads, shares and deletes files and lists in SharePoint and OneDrive.
aliases: [onedrive, one drive]
operations: |
  2   upload_document|upload_file|upload-file-content|update_document|create_folder|create_list_item|update_list_item|move_item file_name=<name>  # adds or changes a file or a list item
  3   create_sharing_link|create_link|share_file|invite item_id=<id>  # shares the file
  4   create_sharing_link|create_link|share_file scope=anonymous item_id=<id>  # opens the file to anyone with the link
  4d  delete_site|delete_list site_id=<id>  # deletes it with all that it holds
  0   list_*|get_*|search_*|download_*  # searches or reads files
  3d  delete_*  # deletes what it names
