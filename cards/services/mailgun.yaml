version: 1
service: mailgun
about: Sends e-mail and manages domains and routes with Mailgun.
operations: |
  3   send_email|send_message|post-v3-domain_name-messages to=<email> subject=<text>  # sends an e-mail
  2   create_template|create_mailing_list|add_list_member name=<name>  # changes a template or a list
  3   create_route|update_route|create_api_key|create_smtp_credentials domain=<name>  # reroutes mail or creates credentials
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
