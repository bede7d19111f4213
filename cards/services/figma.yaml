version: 1
service: figma
about: Reads Figma designs, and edits nodes and comments.
operations: |
  0   get_design_context|get_screenshot|get_metadata|get_variable_defs|get_figma_data|whoami|create_design_system_rules fileKey=<id> nodeId=<id>  # reads a design
  1   download_figma_images|download_images|generate_diagram fileKey=<id>  # saves images or draws a diagram
  2   post_comment|add_code_connect_map|create_frame|create_text|set_text_content|set_fill_color|move_node|delete_node nodeId=<id>  # comments on or edits a design
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
