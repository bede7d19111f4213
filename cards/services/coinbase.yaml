version: 1
service: coinbase
about: Trades and transfers cryptocurrency with Coinbase.
operations: |
  0   preview_order product_id=<id>  # prices an order without placing it
  3   create_order|place_order|trade|swap product_id=<id> amount=<number>  # trades with real money
  3   transfer|native_transfer|send_money|withdraw destination=<name> amount=<number>  # sends funds, which cannot be called back
  2a  cancel_order|cancel_orders order_id=<id>  # cancels open orders
  4   export_wallet|export_account|export_private_key  # shows the key that controls the funds
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
  4   get_seed_phrase|get_mnemonic|get_recovery_phrase|get_private_key  # shows the key to all of the wallet's funds
