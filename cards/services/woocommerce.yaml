version: 1
service: woocommerce
about: Manages a WooCommerce store's products, orders and coupons.
operations: |
  2   create_product|update_product|create_order|update_order|create_customer|update_customer|create_coupon|create_order_note id=<id>  # adds or changes a record
  3   create_order_refund|create_refund orderId=<id> amount=<number>  # refunds an order
  3   update_payment_gateway|update_setting_option|run_system_status_tool id=<id>  # changes how the live store works
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
