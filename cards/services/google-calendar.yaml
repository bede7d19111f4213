version: 1
service: google calendar
about: Reads, creates and deletes events in Google Calendar.
aliases: [gcal, googlecalendar, google workspace]
operations: |
  2   create-event|create-events|update-event|quick_add|modify_event|respond-to-event|events_insert|events_patch calendarId=<id> summary=<text>  # creates, changes or answers an event
  3d  delete-event|events_delete calendarId=<id> eventId=<id>  # deletes the event for all attendees
  4d  clear_calendar|calendars_clear|delete_calendar calendarId=<id>  # deletes every event of the calendar
  3   acl_insert|share_calendar calendarId=<id> email=<email>  # shares the calendar
  0   list_*|get_*|search_*|find_*|suggest_time  # shows events or free time
  3d  delete_*  # deletes what it names
