version: 1
service: square
about: Manages Square payments, orders, customers and the catalogue.
aliases: [squareup]
operations: |
  0   make_api_request method=list|get|search|retrieve service=<name>  # reads records
  3d  make_api_request method=delete|batchDelete service=<name>  # deletes records
  3   make_api_request service=payments|refunds method=create|complete|refundPayment  # moves money
  3   create_payment|refund_payment|publish_invoice|cancel_subscription amount=<number>  # moves money or bills a customer
  2   create_customer|update_customer|create_order|upsert_catalog_object name=<name>  # adds or changes a record
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
