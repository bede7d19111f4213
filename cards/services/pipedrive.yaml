version: 1
service: pipedrive
about: Reads and changes deals, people and activities in the Pipedrive CRM.
operations: |
  2   create_deal|add_deal|update_deal|create_person|update_person|create_organization|create_lead|create_activity|create_note|add_note title=<text>  # adds or changes a record
  3d  merge_deals|merge_persons|merge_organizations id=<id>  # merges two records for good
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
