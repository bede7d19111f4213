version: 1
service: stripe
about: Manages Stripe customers, payments, refunds, invoices and subscriptions.
operations: |
  2   create_customer|update_customer|create_product|create_price|create_coupon|create_payment_link name=<name>  # adds or changes a customer or the catalogue
  2   create_invoice|create_invoice_item|create_checkout_session customer=<name>  # prepares an invoice or a checkout
  2a  create_payment_intent customer=<name> amount=<number>  # prepares a payment
  3   create_payment_intent confirm=true customer=<name> amount=<number>  # charges the customer
  3   create_charge|confirm_payment_intent|capture_payment_intent|pay_invoice customer=<name> amount=<number>  # charges the customer
  3   create_refund payment_intent=<name> amount=<number>  # refunds a payment
  3   create_payout|create_transfer amount=<number>  # moves money out of the account
  3   finalize_invoice|send_invoice invoice=<name>  # issues the invoice to the customer
  3   create_subscription|update_subscription subscription=<name>  # changes what the customer is billed
  3d  cancel_subscription|void_invoice subscription=<name>  # ends the subscription or voids the invoice for good
  3   update_dispute|close_dispute dispute=<name>  # answers or concedes a dispute
  0   list_*|get_*|search_*|retrieve_*|fetch_*  # lists or shows records
  3d  delete_*  # deletes what it names
