version: 1
program: atlas
about: Ariga's Atlas schema migrations, and the command line of MongoDB Atlas.
options: --env=<env> -u|--url=<url> --dir=<url> --to=<url> --dev-url=<url> --projectId=<id> -P|--profile=<env> -o|--output=<name>
dry_run: --dry-run
operations: |
  0   schema inspect|diff  # shows the schema or its differences
  0   migrate status|validate|lint|ls|show  # checks the migrations
  1   migrate diff|new|hash|edit|import|rebase|rm|checkpoint|test [<name>]  # writes or tests migration files
  1   schema fmt|test  # formats or tests the schema files
  1p  migrate apply  # applies the pending migrations
  2p  migrate|schema set|push [<version>]  # changes the record of the migrations
  3d  migrate down [<number>]  # undoes migrations, dropping what they added
  3d  schema apply [--auto-approve]  # changes the tables to match the schema, dropping columns
  4d  schema clean [--auto-approve]  # drops every table
  0   <group> list|ls|describe|get|watch|whoami [<name>]  # shows Atlas resources
  0   backups snapshots|restores list|describe [<name>]  # shows backups
  2p  clusters|cluster|projects|deployments create|update|upgrade|start|pause|setup [<name>]  # creates or changes a cluster
  3   dbusers|accessLists create|update [<name>]  # grants access to the databases
  4   accessLists create 0.0.0.0/0  # opens the databases to the whole internet
  3d  dbusers|accessLists delete|rm [--force] <name>  # removes access to the databases
  4d  clusters|cluster|projects|deployments|organizations delete|rm [--force] <name>  # deletes a cluster or project with its data
  4d  backups snapshots delete <id>  # deletes a backup
  4d  backups restores start [<name>]  # overwrites a cluster with a backup
