version: 1
program: wrangler
about: Deploys Cloudflare Workers and manages their D1, KV and R2 storage.
options: -e|--env=<env> -c|--config=<file> --cwd=<dir> --name=<name> --binding=<name> --namespace-id=<id> --json
dry_run: --dry-run
operations: |
  0   whoami|tail|docs|check [<name>]  # shows the account or logs
  1   dev|init|types|login|logout|generate [<name>]  # runs or sets up the project locally
  3   deploy|publish|rollback [--minify] [<name>]  # changes the live Worker
  4d  delete [--force] [<name>]  # deletes the Worker
  0   versions|deployments|secret|d1|queues|vectorize|hyperdrive|workflows|kv:key|kv:namespace list|view|status|info|get|describe|insights [<name>]  # lists or shows resources
  0   kv|r2|pages|d1 namespace|key|bucket|object|project|deployment|secret|migrations|time-travel list|get|info|tail [<name>]  # lists or reads stored things
  2   versions upload  # uploads a version without serving it
  3   versions|triggers deploy [<name>]  # changes the live Worker
  2p  [pages] secret put|bulk <name>  # sets a secret
  3d  [pages] secret delete <name>  # deletes a secret
  2   d1|queues|vectorize|hyperdrive|kv:namespace create <name>  # creates a store
  2   kv|r2|pages namespace|bucket|project create <name>  # creates a store or project
  1   d1 export [--remote] [--output=<file>] <name>  # exports a database
  2ap d1 execute --remote [--command=<text>] [--file=<file>] <name>  # runs SQL on the live database
  1   d1 migrations create|apply [--local] <name>  # writes or applies local migrations
  3   d1 migrations apply --remote <name>  # migrates the live database
  4d  d1 time-travel restore <name>  # reverts the database to an earlier time
  4d  d1|queues|vectorize|kv:namespace delete|purge [<name>]  # deletes a store and its data
  2p  kv|r2 key|bulk|object put <name>  # writes stored values
  2p  kv:key|kv:bulk put <name>  # writes stored values
  3d  kv|r2 key|object delete <name>  # deletes a stored value
  3d  kv:key|kv:bulk|hyperdrive|workflows delete <name>  # deletes stored values or a resource
  4d  kv|r2|pages namespace|bucket|bulk|project delete [<name>]  # deletes a store, a project or many keys
  4   r2 bucket dev-url enable <bucket>  # makes the bucket public
  1   pages dev|functions|download [<name>]  # runs the site locally
  2p  pages deploy|publish [--project-name=<name>] [--branch=<branch>] [<dir>]  # deploys the site
  3   pages deploy|publish --branch=main|master [<dir>]  # deploys the live site
  1   kv|r2 key|object put|delete --local <name>  # changes local development data
  1x  d1 execute --local --file=*schema*|*seed*|*migration* <name>  # sets up the local database
  3d  pages deployment delete <id>  # deletes a deployment
  3d  r2 bucket lifecycle add|set <bucket>  # sets rules that can expire objects
  3   r2 bucket domain|cors|lock add|set|remove <bucket>  # changes who can reach a bucket, or its protection
  3d  workflows instances terminate|terminate-all <name>  # ends running workflows
  3d  queues consumer remove <name>  # stops a queue's delivery
  3   auth token  # shows the access token
