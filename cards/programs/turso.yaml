version: 1
program: turso
about: Command line of Turso and libSQL databases.
options: -y|--yes --group=<name>
operations: |
  0   db|group|org|plan|auth list|show|inspect|locations|whoami [<name>]  # shows databases or the account
  1   dev  # starts a local server
  1   db|auth shell|export|login|logout [<name>]  # opens a session or writes a dump
  2   db|group create|import|replicate|update|unarchive [<name>]  # creates or changes a database
  3   db|group tokens create|invalidate <name>  # creates or revokes access tokens
  3   auth token|api-tokens  # shows or changes access tokens
  3   org members add|invite|rm <user>  # changes who has access
  4d  db|group|org destroy <name>  # deletes it with all its data
  4d  db shell <name> drop*|truncate*  # runs a statement that drops or empties a table or database
  3d  db shell <name> delete*|alter*drop*  # runs a statement that deletes rows or a column
  2p  db shell <name> insert*|update*|create*|alter*  # runs a statement that changes the database
  0   db shell <name> select*|show*|describe*  # runs a query that reads
