version: 1
service: microsoft teams
about: Reads and sends Microsoft Teams chat and channel messages.
aliases: [ms teams, msteams, teams]
operations: |
  2   send_chat_message|send_channel_message|reply_to_channel_message|send_message|start_thread|update_thread chatId=<id> message=<text>  # posts a message
  2   create_chat|create_channel|create_meeting name=<name>  # creates a chat, a channel or a meeting
  3   add_team_member|remove_team_member teamId=<id> email=<email>  # changes who has access to the team
  4d  delete_team teamId=<id>  # deletes the team with its channels and files
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
