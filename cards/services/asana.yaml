version: 1
service: asana
about: Works with Asana tasks, projects and goals.
operations: |
  0   asana_typeahead_search|typeahead_search query=<text>  # searches the workspace
  2   asana_create_task|create_task|update_task|create_subtask|set_parent_for_task|add_task_dependencies name=<name> task_id=<id>  # creates or changes a task
  2   asana_create_task_story|create_task_story|create_project_status|create_project|create_goal|update_goal text=<text>  # posts a comment or changes a project
  3d  asana_delete_task|delete_task task_id=<id>  # deletes the task
  3d  asana_delete_project|delete_project project_id=<id>  # deletes the project
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
