version: 1
program: kcadm
about: Administers Keycloak realms, users and clients.
options: -r|--target-realm=<name> -s|--set=<pair> --server=<url>
operations: |
  0   get|get-roles [<name>]  # shows resources
  3   get *client-secret  # shows a client's secret
  1   config credentials|truststore  # signs in
  3   create|update|set-password|add-roles|remove-roles [<name>]  # changes who can sign in, and how
  3d  delete <name>  # deletes a user, client or role
  4d  delete realms/*  # deletes a realm with all its users
