version: 1
service: obsidian
about: Reads and writes the notes of an Obsidian vault.
operations: |
  0   obsidian_simple_search|simple_search|complex_search|global_search|batch_get_file_contents|read_note query=<text>  # searches or reads notes
  1   obsidian_append_content|append_content|patch_content|create_note|edit_note|move_note|add_tags|remove_tags filepath=<name> content=<text>  # adds to or edits a note
  2d  obsidian_put_content|put_content filepath=<name> content=<text>  # replaces all the text of a note
  3d  obsidian_delete_file|delete_file|delete_note filepath=<name>  # deletes the user's note or folder
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
