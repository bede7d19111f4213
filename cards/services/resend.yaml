version: 1
service: resend
about: Sends e-mail and broadcasts and manages contacts with Resend.
operations: |
  3   send-email|send-batch-emails to=<email> subject=<text> text=<text>  # sends e-mail
  3   send-broadcast id=<id>  # sends an e-mail to a whole audience
  1   create-broadcast|update-broadcast subject=<text>  # drafts a broadcast
  2   create-contact|update-contact|create-domain|verify-domain|cancel-email email=<email>  # changes a contact, a domain or a scheduled e-mail
  3   create-api-key name=<name>  # creates and shows an API key
  3d  delete_*|remove_*  # deletes a contact, an audience, a domain or a key
  0   list_*|get_*|search_*  # lists or shows records
