version: 1
service: calendly
about: Reads, books and cancels Calendly meetings.
operations: |
  1   create_scheduling_link event_type=<name>  # creates a booking link
  2   create_event_type|update_event_type name=<name>  # changes what can be booked
  3   schedule_event|create_invitee email=<email>  # books a meeting and e-mails the invitee
  3d  cancel_event|cancel_scheduled_event event_uuid=<id>  # cancels the meeting and tells the invitee
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
