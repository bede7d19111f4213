version: 1
service: quickbooks
about: Keeps the books in QuickBooks, with invoices, bills and payments.
aliases: [qbo]
operations: |
  2   create_customer|update_customer|create_vendor|create_item|update_item|create_estimate|create_invoice|update_invoice|create_bill|update_bill name=<name>  # adds or changes a record
  2a  create_journal_entry|update_journal_entry|create_purchase|create_account amount=<number>  # changes the ledger
  3   create_payment|create_bill_payment|create_refund_receipt amount=<number>  # books a payment
  3   send_invoice invoice_id=<id>  # e-mails the invoice to the customer
  3d  void_invoice|void_payment id=<id>  # voids the transaction for good
  0   list_*|get_*|search_*|read_*  # lists or shows records
  3d  delete_*  # deletes what it names
