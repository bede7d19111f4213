version: 1
service: outlook
about: Reads and sends Outlook e-mail, and manages the calendar and contacts.
aliases: [ms365, microsoft 365, m365, office365]
operations: |
  3   send-mail|send_email|send-draft-message|reply-mail-message|reply_to_email|forward-mail-message|send-shared-mailbox-mail to=<email> subject=<text> body=<text>  # sends an e-mail
  1   create-draft-email|create_draft|move-mail-message|move_emails|mark_as_read|create_folder|create-outlook-contact|create-todo-task subject=<text>  # drafts or files mail, or adds a contact or a task
  2   create-calendar-event|update-calendar-event|create_event|update_event|accept_event|decline_event subject=<text>  # creates, changes or answers an event
  2a  create_rule name=<name>  # changes how future mail is handled
  3d  cancel_event eventId=<id>  # cancels the event for all attendees
  0   list_*|get_*|search_*|read_*  # reads mail, events or contacts
  3d  delete_*  # deletes what it names
