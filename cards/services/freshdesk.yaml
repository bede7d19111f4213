version: 1
service: freshdesk
about: Reads and answers Freshdesk support tickets.
operations: |
  2   create_ticket|update_ticket|create_ticket_note|create_contact|update_contact|create_solution_article ticket_id=<id> subject=<text>  # changes a ticket, a contact or an article
  3   create_ticket_reply ticket_id=<id> body=<text>  # sends a reply to the customer
  3   create_agent|update_agent email=<email>  # changes staff access
  0   list_*|get_*|search_*|view_*  # lists or shows tickets and contacts
  3d  delete_*  # deletes what it names
