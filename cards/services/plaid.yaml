version: 1
service: plaid
about: Reads bank accounts and moves money through Plaid.
operations: |
  0   accounts_get|accounts_balance_get|transactions_get|transactions_sync|institutions_search  # reads balances or transactions
  1   link_token_create|get_sandbox_access_token|simulate_webhook  # starts a link or uses the sandbox
  3   auth_get|identity_get|item_public_token_exchange  # shows account numbers, identities or an access token
  3   transfer_create|create_transfer|transfer_refund_create amount=<number>  # moves money
  3d  item_remove  # disconnects the bank account
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
