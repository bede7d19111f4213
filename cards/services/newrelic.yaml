version: 1
service: newrelic
about: Queries New Relic telemetry and manages alerts.
aliases: [new relic]
operations: |
  0   list_*|get_*|search_*|analyze_*|execute_nrql_query|run_nrql_query|natural_language_to_nrql_query  # reads telemetry, entities or alerts
  2   acknowledge_incident|create_alert_policy|create_dashboard|create_browser_monitor name=<name>  # changes an alert, a monitor or a dashboard
  3d  delete_*  # deletes what it names
