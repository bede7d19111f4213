version: 1
program: auth0
about: Manages an Auth0 tenant's apps, users and roles.
options: --tenant=<env> --json --no-input --force
operations: |
  0   apps|apis|users|roles|actions|orgs|logs|tenants|domains list|ls|show|search|tail [<id>]  # lists or shows the tenant's records
  3   apps list|ls|show -r|--reveal-secrets [<id>]  # shows client secrets
  2p  apps|apis|roles|actions|orgs create|update [<id>]  # changes the tenant's configuration
  3   users create|update|import [<id>]  # creates or changes accounts
  3   users|roles roles|permissions assign|add|remove|rm <id>  # changes who may do what
  3   actions deploy <id>  # changes the code that runs at sign-in
  3   test token  # shows an access token
  3d  apps|apis|users|roles|actions|orgs|domains delete|rm [<id>]  # deletes it from the tenant
  3d  api delete <url>  # deletes something through the API
  2   login|logout  # signs in or out
  1   tenants use <name>  # picks a tenant
  3   protection <name> update  # changes the protection against attacks
