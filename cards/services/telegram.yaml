version: 1
service: telegram
about: Reads and sends Telegram messages, and manages groups.
operations: |
  3   send_message|reply_to_message|forward_message|send_file|send_photo|send_document chat_id=<id> message=<text>  # sends a message to people outside
  1   mark_as_read|mute_chat|unmute_chat|archive_chat|save_draft chat_id=<id>  # tidies the user's chats
  2   edit_message|pin_message|create_group|leave_chat chat_id=<id>  # changes a message or a group
  3   ban_user|ban_chat_member|promote_admin|invite_to_group|export_chat_invite chat_id=<id> user_id=<id>  # changes who has access to the group
  4d  delete_chat_history chat_id=<id>  # deletes every message of the chat
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
