version: 1
service: mailchimp
about: Manages Mailchimp audiences and sends campaigns.
operations: |
  1   create_campaign|update_campaign|set_campaign_content|replicate_campaign subject=<text>  # drafts a campaign
  3   send_campaign|schedule_campaign|start_automation campaign_id=<id>  # sends e-mail to a whole audience
  2   add_member|update_member|archive_member|tag_member|create_segment|send_test_email list_id=<id> email=<email>  # changes a subscriber or sends a test
  4d  delete_list|delete_audience list_id=<id>  # deletes the audience and all its subscribers
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
  3   archive_list_member|archive_list_members|archive_member  # takes subscribers off the audience
