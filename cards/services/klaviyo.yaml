version: 1
service: klaviyo
about: Manages Klaviyo profiles, campaigns and flows.
operations: |
  0   klaviyo_query_metric_aggregates|query_metric_aggregates  # reports on metrics
  1   klaviyo_create_campaign|create_campaign|create_email_template|assign_template_to_campaign_message name=<name>  # drafts a campaign or a template
  2   klaviyo_create_profile|create_profile|update_profile|create_event|subscribe_profile_to_marketing|unsubscribe_profile_from_marketing email=<email>  # changes a profile
  3   klaviyo_send_campaign|send_campaign|create_campaign_send_job id=<id>  # sends the campaign to its whole audience
  3d  klaviyo_request_profile_deletion|request_profile_deletion email=<email>  # erases the person's data for good
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
