version: 1
service: zendesk
about: Reads and answers Zendesk support tickets.
operations: |
  0   search query=<text>  # searches tickets
  2   create_ticket|update_ticket|create_user|update_user|add_private_note ticket_id=<id> subject=<text>  # creates or changes a ticket or a user
  3   create_ticket_comment|add_ticket_comment|add_public_note ticket_id=<id> comment=<text>  # sends a reply to the customer
  2   create_ticket_comment|add_ticket_comment public=false ticket_id=<id> comment=<text>  # adds an internal note
  3   create_user|update_user role=admin|agent email=<email>  # grants staff access
  3d  merge_tickets|redact_comment ticket_id=<id>  # merges tickets or erases text for good
  4d  bulk_delete_tickets ids=<id>  # deletes many tickets
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
