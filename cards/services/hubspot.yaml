version: 1
service: hubspot
about: Reads and changes contacts, companies and deals in the HubSpot CRM.
operations: |
  0   hubspot-batch-read-objects|batch-read-objects objectType=<name>  # reads records
  2   hubspot-batch-create-objects|batch-create-objects|batch-update-objects|manage_crm_objects|batch-create-associations|create_contact|update_contact|create_company|create_deal|update_deal objectType=<name>  # adds or changes records
  2   hubspot-create-engagement|create-engagement|update-engagement|create-property|update-property|create_note name=<name>  # logs a note or changes a property
  3   hubspot-send_email|send_email|enroll_in_sequence to=<email>  # sends e-mail to customers
  3d  hubspot-merge_contacts|merge_contacts|merge_companies|archive_contact|batch-archive-objects|gdpr_delete id=<id>  # merges or removes records
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
