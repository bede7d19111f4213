version: 1
service: chargebee
about: Manages Chargebee subscriptions, invoices and refunds.
operations: |
  2   create_customer|update_customer|create_coupon|create_item email=<email>  # adds or changes a customer or the catalogue
  3   create_subscription|update_subscription|cancel_subscription|pause_subscription subscription_id=<id>  # changes what the customer is billed
  3   refund_invoice|collect_payment|create_credit_note|void_invoice invoice_id=<id> amount=<number>  # moves money or cancels a debt
  0   list_*|get_*|retrieve_*  # lists or shows records
  3d  delete_*  # deletes what it names
