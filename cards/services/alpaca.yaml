version: 1
service: alpaca
about: Trades stocks, options and crypto through an Alpaca brokerage account.
operations: |
  3   place_stock_order|place_crypto_order|place_option_market_order|place_option_order|place_order|submit_order symbol=<name> quantity=<number>  # places a trade
  3   close_position|exercise_options_position symbol=<name>  # closes or exercises a position
  4   close_all_positions  # sells off every position
  2a  cancel_order_by_id|cancel_order order_id=<id>  # cancels an open order
  3   cancel_all_orders  # cancels every open order
  1   create_watchlist|update_watchlist|add_asset_to_watchlist_by_id name=<name>  # changes a watchlist
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
