version: 1
program: supabase
about: Command line of Supabase, with its local stack, migrations and functions.
options: --project-ref=<id> --workdir=<dir> --db-url=<url> --debug --yes
dry_run: --dry-run
operations: |
  0   inspect|services [<name>]  # shows statistics or versions
  0   <group> list|ls|get|lint [<name>]  # shows resources
  1   init|login|logout|link|unlink|start|stop|gen|test|bootstrap [<name>]  # sets up or runs the local stack
  3d  stop --no-backup  # stops the local stack, and deletes its data
  1   db diff|dump|pull|start [-f|--file=<file>]  # writes the schema or a dump
  1   migration|migrations|functions new|serve|download|fetch|squash [<name>]  # writes or serves project files
  1p  migration|migrations up  # applies the pending migrations
  2p  migration|migrations repair [--status=<name>] <version>  # changes the record of which migrations have run
  3d  migration|migrations down [--last=<number>]  # rebuilds the database without its last migrations
  2ap db push [--linked] [--include-all]  # applies migrations to the hosted database
  4d  db reset [--local]  # drops the local database, and migrates again
  4d  db reset --linked  # drops everything in the hosted database
  2p  functions|config|secrets deploy|push|set [<name>]  # changes the hosted project
  2   projects|branches|orgs create|update [<name>]  # creates a hosted resource
  2   storage cp|mv <file>  # copies or moves stored files
  3   projects api-keys  # shows the project's keys
  3   branches get <name>  # shows a branch's credentials
  3   network-restrictions|ssl-enforcement update  # changes how the database can be reached
  3d  functions|branches|secrets|storage|domains|sso delete|unset|rm|remove <name>  # deletes a hosted resource
  4d  storage rm -r|--recursive <dir>  # deletes a whole folder of stored files
  4d  projects delete [<id>]  # deletes the project with its database
  4d  backups restore  # takes the database back to an earlier time
  3   postgres-config|network-bans|vanity-subdomains update|delete|remove|activate  # changes the hosted database's settings
  3   functions deploy --no-verify-jwt [<name>]  # deploys a function that anyone can call
  3   encryption get-root-key|update-root-key  # shows or replaces the root key
  3d  branches disable|pause [<name>]  # takes preview databases out of service
  3   status  # shows the local stack's keys and database password
  3   gen keys|signing-key|bearer-jwt  # makes a key or a token, and shows it
