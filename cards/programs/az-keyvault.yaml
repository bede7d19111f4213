version: 1
program: az keyvault
about: Stores secrets, keys and certificates in Azure Key Vault.
options: -g|--resource-group=<env> -n|--name=<name> --subscription=<env> -o|--output=<name> --query=<text> -l|--location=<name> --ids=<id> -y|--yes --no-wait --only-show-errors --verbose --debug --vault-name=<env>
operations: |
  0   [secret|key|certificate] list|list-*|show|show-deleted  # lists vaults and their contents without values
  3   secret show|download|backup  # shows a secret
  3   key decrypt|backup  # reveals data or exports a key
  2p  [secret|key|certificate] create|set|import|update|set-attributes|recover|restore|rotate [--value=<text>]  # stores a secret or changes a vault
  3   set-policy|delete-policy|network-rule [<name>]  # changes who may read the vault
  3d  secret|key|certificate delete  # deletes a secret, key or certificate
  4d  delete  # deletes the vault
  4d  [secret|key|certificate] purge  # erases deleted secrets for good
  3   update --default-action=Allow  # opens the vault to every network
  3   role assignment create|delete  # changes who may read the vault
  3   certificate backup  # exports a certificate with its key
