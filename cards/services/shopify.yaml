version: 1
service: shopify
about: Manages a Shopify store's products, orders, customers and discounts.
operations: |
  0   learn_shopify_api|learn_api|introspect_graphql_schema|validate_*|fetch_full_docs  # reads the documentation or checks code
  1   update_cart cart_id=<id>  # changes a cart
  2   create-product|update-product|update-customer|update-order|create-draft-order|adjust_inventory|tag-customer id=<id> title=<text>  # adds or changes a record
  2a  create-discount|create_fulfillment code=<name>  # creates a discount or marks an order as shipped
  3   create_refund|refund_order|cancel_order|complete-draft-order|create_gift_card orderId=<id>  # moves money for an order
  3   publish_theme id=<id>  # changes the live storefront
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
