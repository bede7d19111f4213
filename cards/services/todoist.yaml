version: 1
service: todoist
about: Keeps a personal task list in Todoist.
operations: |
  1   add_tasks|add_task|create_task|update_tasks|update_task|complete_tasks|complete_task|close_task|uncomplete_tasks content=<text>  # adds, changes or completes the user's tasks
  1   add_projects|update_projects|add_sections|update_sections name=<name>  # adds or changes a project or a section
  2   add_comments|update_comments|manage_assignments content=<text>  # comments on or assigns tasks
  3d  delete_object id=<id>  # deletes a task, project, section or comment
  0   list_*|get_*|find_*|search|fetch|user_info  # lists or shows tasks and projects
  3d  delete_*  # deletes what it names
