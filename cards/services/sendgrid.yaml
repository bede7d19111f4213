version: 1
service: sendgrid
about: Sends e-mail and manages contacts and templates with SendGrid.
operations: |
  3   send_email|send_mail|send_test_email to=<email> subject=<text>  # sends an e-mail
  3   send_to_list|schedule_single_send list_ids=<id>  # sends an e-mail to a whole list
  2   add_contact|add_contacts_to_list|create_contact_list|create_template|update_template name=<name>  # changes contacts or templates
  3   create_api_key name=<name>  # creates and shows an API key
  4d  delete_contacts delete_all_contacts=true  # deletes every contact
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
