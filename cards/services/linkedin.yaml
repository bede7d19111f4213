version: 1
service: linkedin
about: Reads LinkedIn profiles and jobs, and posts and sends messages.
operations: |
  3   create_post|share_post|create_comment text=<text>  # posts in public
  3   send_message|send_connection_request|connect_with_person|send_invitation message=<text>  # contacts someone outside
  1   close_session  # closes the browser session
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
