version: 1
program: pscale
about: Command line of PlanetScale databases.
options: --org=<name> -f|--format=<name> --force
operations: |
  0   <group> list|ls|show|diff|schema|lint|check [<name>]  # shows databases, branches or requests
  1   connect|auth|org [<name>]  # opens a tunnel or signs in
  1   database|db dump <name>  # writes a dump
  2   database|db|branch|backup|deploy-request|dr create|review|close|cancel|restore <name>  # creates a resource or changes a request
  2p  database|db restore-dump <name>  # loads a dump
  4d  database|db restore-dump --overwrite-tables <name>  # replaces the tables with a dump
  3   deploy-request|dr deploy|apply|revert <name>  # changes the production schema
  3   branch promote|demote <name>  # changes which branch is production
  3   password|service-token|role create|add-access|reset [<name>]  # creates and shows credentials
  3d  branch|password|service-token|role delete|rm <name>  # deletes a branch or a credential
  4d  database|db|backup|keyspace delete|rm <name>  # deletes a database or backup
