version: 1
service: onepassword
about: Reads and changes passwords and other items in 1Password.
aliases: [1password]
operations: |
  0   vault_list|item_list|item_lookup|password_generate vaultId=<id>  # lists names or makes up a password
  3   get_item|item_get|password_read|read_secret|resolve_secret|get_otp itemId=<id>  # shows the secret
  2   create_item|password_create title=<text>  # stores a new item
  3   update_item|password_update|share_item itemId=<id>  # replaces or shares a secret
  3d  delete_*|item_delete  # deletes the item
  4d  delete_vault vaultId=<id>  # deletes the vault and all its items
  0   list_*|get_*|search_*  # lists or shows records
