version: 1
service: xero
about: Keeps the books in Xero, with invoices, payments and payroll.
operations: |
  2   create-contact|update-contact|create-invoice|update-invoice|create-quote|update-quote|create-item|update-item|create-credit-note|update-credit-note contactId=<id>  # adds or changes a contact, an item or a draft
  2a  create-manual-journal|update-manual-journal|create-bank-transaction|update-bank-transaction  # changes the ledger
  3   create-payment invoiceId=<id> amount=<number>  # books a payment
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
