version: 1
service: intercom
about: Reads and answers Intercom conversations and manages contacts.
operations: |
  0   search|fetch query=<text>  # searches or reads conversations and contacts
  3   reply_to_conversation|reply_conversation|send_message|create_message conversation_id=<id> body=<text>  # sends a message to the customer
  2   reply_to_conversation|reply_conversation message_type=note body=<text>  # adds an internal note
  2   assign_conversation|close_conversation|snooze_conversation|create_contact|update_contact|create_ticket|create_note id=<id>  # changes a conversation or a contact
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
