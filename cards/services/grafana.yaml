version: 1
service: grafana
about: Queries Grafana data sources and manages dashboards, alerts and incidents.
operations: |
  0   list_*|get_*|search_*|query_*|find_*|generate_deeplink  # reads dashboards, metrics or logs
  2   update_dashboard|create_folder|create_annotation|update_annotation uid=<id>  # saves a dashboard or an annotation
  2   create_incident|add_activity_to_incident|create_alert_rule|update_alert_rule title=<text>  # changes an incident or an alert rule
  2ap create_silence name=<name>  # silences alerts
  3d  delete_*  # deletes what it names
