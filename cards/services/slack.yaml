version: 1
service: slack
about: Reads and sends Slack messages, and manages channels and members.
operations: |
  2   slack_post_message|post_message|send_message|chat_postMessage|conversations_add_message|reply_to_thread|schedule_message channel_id=<id> text=<text>  # posts a message
  1   slack_add_reaction|add_reaction|remove_reaction|reactions_add|send_message_draft|conversations_mark channel_id=<id>  # reacts, drafts or marks as read
  2   slack_chat_update|chat_update|update_message|create_canvas|update_canvas|upload_file|files_upload channel_id=<id> text=<text>  # edits a message or shares a file
  2   slack_conversations_create|conversations_create|create_channel|conversations_invite|invite_to_channel|conversations_setTopic|conversations_kick channel_id=<id>  # creates or changes a channel
  2a  slack_conversations_archive|conversations_archive|archive_channel channel_id=<id>  # archives the channel
  3d  slack_chat_delete|chat_delete|files_delete channel_id=<id>  # deletes a message or a file
  3   slack_files_sharedPublicURL|files_sharedPublicURL|conversations_inviteShared|admin_users_invite|admin_users_setAdmin|admin_users_remove id=<id>  # changes who has access
  4d  slack_admin_conversations_delete|admin_conversations_delete|delete_channel channel_id=<id>  # deletes the channel and all its messages
  0   list_*|get_*|search_*|read_*|conversations_history|conversations_replies|conversations_list|conversations_search_messages|channels_list|users_list|users_info  # reads messages, channels or users
  3d  delete_*  # deletes what it names
