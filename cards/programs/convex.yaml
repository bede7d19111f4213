version: 1
program: convex
about: Command line of the Convex backend.
options: --deployment-name=<name> -y|--yes
dry_run: --dry-run
operations: |
  0   logs|data|function-spec|dashboard|docs [<name>]  # shows data or logs
  1   dev|codegen|login|logout|export [--once]  # syncs the development deployment or writes files
  2p  run|import [--table=<name>] <name>  # runs a function or loads data
  3   run|import --prod <name>  # runs a function or loads data in production
  3   deploy  # deploys to production
  3   env list|get [<name>]  # shows environment variables, with secrets
  2p  env set|remove|rm <name>  # changes an environment variable
  3   env set|remove|rm --prod <name>  # changes an environment variable in production
  4d  import --replace|--replace-all <file>  # replaces the tables' data
