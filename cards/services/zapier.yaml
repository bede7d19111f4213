version: 1
service: zapier
about: Runs actions in other apps through Zapier.
operations: |
  0   list_*|get_*|*_find_*|*_lookup_*  # finds records in a connected app
  1   add_tools|edit_tools|gmail_create_draft  # links to the settings or writes a draft
  2   slack_send_channel_message|slack_send_direct_message|google_sheets_create_spreadsheet_row|google_calendar_create_detailed_event|trello_create_card instructions=<text>  # posts or adds a record in a connected app
  3   *_send_email|*_send_sms|*_reply_to_email instructions=<text>  # sends a message to people outside
  3d  delete_*|*_delete_*  # deletes a record in a connected app
