version: 1
program: turso
about: Command line of Turso and libSQL databases.
options: -y|--yes --group=<name>
operations: |
  0   db|group|org|plan|auth list|show|inspect|locations|whoami [<name>]  # shows databases or the account
  1   dev  # starts a local server
  1   db|auth export|login|logout [<name>]  # writes a dump, or signs in or out
  2   db|group create|import|replicate|update|unarchive [<name>]  # creates or changes a database
  3   db|group tokens create|invalidate <name>  # creates or revokes access tokens
  3   auth token|api-tokens  # shows or changes access tokens
  3   org members add|invite|rm <user>  # changes who has access
  4d  db|group|org destroy <name>  # deletes it with all its data
  0   db shell <name> .tables|.schema|.dump|.indexes  # shows the database
