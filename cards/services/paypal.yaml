version: 1
service: paypal
about: Manages PayPal invoices, orders, refunds and subscriptions.
operations: |
  2   create_invoice|create_order|create_product|create_subscription_plan|create_shipment_tracking|generate_invoice_qr_code  # prepares an invoice, an order or a product
  3   send_invoice|send_invoice_reminder|cancel_sent_invoice invoice_id=<id>  # sends the customer an invoice or a notice
  3   pay_order|capture_order|create_refund|create_payout|accept_dispute_claim id=<id> amount=<number>  # moves money
  3   create_subscription|update_subscription|cancel_subscription subscription_id=<id>  # changes what the customer is billed
  0   list_*|get_*|show_*  # lists or shows records
  3d  delete_*  # deletes what it names
