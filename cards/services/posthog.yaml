version: 1
service: posthog
about: Queries PostHog analytics and manages feature flags and experiments.
operations: |
  0   list_*|get_*|*-get|*-get-*|*-list|docs-search|query-run|insight-query|error-details  # reads analytics, flags or errors
  1   switch-project|switch-organization projectId=<id>  # picks the project to work on
  2   insight-create-from-query|insight-update|dashboard-create|dashboard-update|add-insight-to-dashboard name=<name>  # saves an insight or a dashboard
  2ap create-feature-flag|update-feature-flag|experiment-create|experiment-update|survey-create|survey-update key=<id>  # changes what users see
  3d  delete_*|*-delete  # deletes what it names
