version: 1
service: vault
about: Reads and writes secrets in HashiCorp Vault.
aliases: [hashicorp vault, openbao]
operations: |
  0   list_secrets|list_mounts mount=<name>  # lists names
  3   read_secret|get_secret mount=<name> path=<file>  # shows the secret
  3   write_secret|create_secret mount=<name> path=<file>  # stores or replaces a secret
  2a  create_mount|enable_pki|create_pki_issuer|create_pki_role path=<file>  # sets up a secrets engine
  3   issue_pki_certificate|create_policy|create_token name=<name>  # issues credentials or grants access
  4d  delete_mount path=<file>  # deletes the engine and all its secrets
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
