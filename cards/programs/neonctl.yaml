version: 1
program: neonctl
about: Command line of Neon serverless Postgres.
aliases: [neon]
options: --project-id=<id> -o|--output=<name> --api-key=<name> --branch=<branch> --name=<name>
operations: |
  0   me  # shows the account
  0   <group> list|get|schema-diff [<name>]  # shows projects, branches or databases
  1   auth|set-context|init  # changes local settings
  2   projects|branches|branch|databases create|update|rename|add-compute [<name>]  # creates or changes a resource
  3   connection-string|cs [<branch>]  # shows a connection string with its password
  3   roles|ip-allow create|add|remove|reset [<name>]  # changes who has access
  3   branches|branch set-default|set-primary <branch>  # changes the default branch
  3d  branches|branch|roles delete|set-expiration <name>  # deletes a branch or role
  4d  branches|branch reset|restore [--parent] <branch>  # replaces all of a branch's data
  4d  projects|project|databases|database|db delete <name>  # deletes it with all its data
