version: 1
service: datadog
about: Searches Datadog logs, metrics and traces, and manages monitors.
operations: |
  0   list_*|get_*|search_*|query_*|analyze_*  # reads logs, metrics, traces or monitors
  2   create_monitor|update_monitor|create_dashboard|update_dashboard|create_notebook|create_incident|unmute_host|cancel_downtime name=<name>  # changes a monitor, a dashboard or an incident
  2ap mute_host|mute_monitor|schedule_downtime name=<name>  # silences alerts
  3   get_api_key|create_api_key|get_application_key id=<id>  # shows a key
  3d  delete_*  # deletes what it names
  3   list_api_keys|get_api_key|list_application_keys|get_application_key  # shows keys to the account
