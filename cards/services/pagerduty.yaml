version: 1
service: pagerduty
about: Works with PagerDuty incidents, schedules and services.
aliases: [pager duty]
operations: |
  2a  create_incident|add_responders title=<text>  # pages the people on call
  2   manage_incidents|acknowledge_incident|resolve_incident|add_note_to_incident incident_id=<id>  # updates an incident
  2   create_service|update_service|create_team|update_team|add_team_member|remove_team_member name=<name>  # changes a service or a team
  2a  create_schedule_override|update_schedule|update_event_orchestration_router|create_maintenance_window id=<id>  # changes who is paged, and when
  3   create_status_page_post title=<text>  # posts on the status page
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
