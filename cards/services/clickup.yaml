version: 1
service: clickup
about: Works with ClickUp tasks, lists, documents and time tracking.
operations: |
  0   clickup_search|search|find_member_by_name|resolve_assignees query=<text>  # searches the workspace
  2   clickup_create_task|create_task|update_task|move_task|duplicate_task|create_bulk_tasks|update_bulk_tasks taskId=<id> name=<name>  # creates or changes tasks
  2   clickup_create_task_comment|create_task_comment|send_chat_message|create_list|create_folder|create_document|update_document_page name=<name>  # posts a comment or changes a list or a document
  1   clickup_start_time_tracking|start_time_tracking|stop_time_tracking|add_tag_to_task|remove_tag_from_task taskId=<id>  # tracks time or changes a tag
  4d  clickup_delete_space|delete_space|delete_folder id=<id>  # deletes it with all its lists and tasks
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
