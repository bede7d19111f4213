version: 1
program: vault
about: Command line of HashiCorp Vault and OpenBao for secrets.
aliases: [bao]
options: -address=<url> -namespace=<env> -mount=<name> -format=<name> -field=<name>
dry_run: -output-curl-string -output-policy
operations: |
  0   status|version|list|path-help [<name>]  # shows the state, or the names of secrets
  0   kv|secrets|auth|policy|audit|plugin list [<name>]  # lists names
  0   kv metadata get <name>  # shows a secret's versions
  0   policy read|fmt <name>  # shows a policy
  0   token capabilities [<name>]  # shows what a token may do
  0   token lookup -accessor <name>  # shows a token's details without the token
  3   token lookup [<name>]  # shows a token
  0   operator members|key-status|usage  # shows the cluster's state
  0   operator raft list-peers  # shows the cluster's members
  0   read sys/*  # shows the server's settings
  1   login|server|agent [-dev]  # logs in or starts a local process
  1   token|lease renew [<id>]  # extends a token or lease
  3   read|unwrap [<name>]  # shows a secret
  3   kv get <name>  # shows a secret
  3   print token  # shows the login token
  2ap write <name> [<pair>]  # writes a secret or a setting
  2ap kv put|patch|rollback|undelete <name> [<pair>]  # writes a version of a secret
  3d  delete <name>  # deletes a secret or a setting
  3d  kv delete|destroy [-versions=<number>] <name>  # deletes versions of a secret
  4d  kv metadata delete <name>  # erases a secret with all its versions
  2p  secrets|auth|audit enable|tune|move <name>  # enables or changes an engine
  4d  secrets|auth disable <name>  # removes an engine with all its secrets or logins
  4d  audit disable <name>  # stops the audit log
  3   policy write|delete <name>  # changes who has access
  3   token|lease create|revoke [<id>]  # creates or revokes credentials
  4d  lease revoke -prefix <name>  # revokes every credential under a path
  3   operator init|seal|unseal|step-down|rotate|rekey|generate-root  # seals the vault or changes its keys
  2   operator raft snapshot save <file>  # writes a backup
  4d  operator raft snapshot restore <file>  # replaces all the vault's data
  3   operator raft remove-peer <id>  # removes a member
  3   write auth/*|sys/policy/*|sys/policies/*|identity/*|*/issue/*|*/sign/*|*/rotate-root* [<pair>]  # changes access, or issues credentials
