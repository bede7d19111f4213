version: 1
service: zoom
about: Schedules Zoom meetings and manages recordings.
operations: |
  2   create_meeting|update_meeting|create_webinar|add_meeting_registrant topic=<name>  # schedules or changes a meeting
  2a  end_meeting meeting_id=<id>  # ends the meeting for everyone
  3d  delete_recording|delete_meeting_recordings meeting_id=<id>  # deletes the meeting's recordings
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
