version: 1
service: xero
about: Keeps the books in Xero, with invoices, payments and payroll.
checked: "@xeroapi/xero-mcp-server 0.0.17"
operations: |
  2   create-contact|update-contact|create-invoice|update-invoice|create-quote|update-quote|create-item|update-item|create-credit-note|update-credit-note contactId=<id>  # adds or changes a contact, an item or a draft
  2a  create-manual-journal|update-manual-journal|create-bank-transaction|update-bank-transaction  # changes the ledger
  3   create-payment invoiceId=<id> amount=<number>  # books a payment
  2   create-timesheet|add-timesheet-line|update-timesheet-line|revert-timesheet|create-tracking-category|create-tracking-options|update-tracking-category|update-tracking-options  # changes a timesheet or a tracking category
  2a  approve-timesheet timesheetID=<id>  # approves hours for payroll
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
