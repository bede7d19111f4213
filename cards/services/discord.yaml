version: 1
service: discord
about: Reads and sends Discord messages, and moderates a server.
operations: |
  2   discord_send|send|send_message|send_private_message|edit_message|create_forum_post|reply_to_forum|send_webhook_message channelId=<id> message=<text>  # posts or edits a message
  1   discord_add_reaction|add_reaction|remove_reaction|login channelId=<id>  # reacts or signs in
  2   discord_create_text_channel|create_text_channel|create_category|create_role name=<name>  # creates a channel or a role
  3   discord_ban_member|ban_member|kick_member|assign_role|create_webhook userId=<id>  # changes who has access to the server
  4d  discord_delete_channel|delete_channel channelId=<id>  # deletes the channel and all its messages
  0   list_*|get_*|search_*|read_*|find_*  # reads messages, channels or members
  3d  delete_*  # deletes what it names
