version: 1
program: cap
about: Deploys over SSH with Capistrano, or builds mobile apps with Capacitor.
options: --trace --roles=<name> --hosts=<host>
dry_run: -n|--dry-run
operations: |
  0   -T|--tasks  # lists tasks
  1   install|init|add|sync|copy|update|open|run|build|ls|doctor [<name>]  # sets up or builds the project
  0   <env> doctor  # shows the settings
  1   <env> deploy:check  # checks the servers
  2p  <env> deploy|deploy:*|*:restart|*:start|*:stop  # deploys or restarts the application
  4d  <env> *db:reset|*db:drop  # drops the server's database
