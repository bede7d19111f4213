version: 1
program: prefect
about: Command line of the Prefect workflow orchestrator.
options: -p|--profile=<env>
operations: |
  0   <group> ls|inspect|logs|view|preview [<name>]  # shows flows, runs or settings
  1   init|version  # sets up the project
  1   server|worker|config|profile start|set|unset|use|create [<name>]  # starts or configures a local process
  2p  deploy [--all] [<name>]  # publishes deployments
  2p  deployment|flow-run|work-pool|work-queue|variable run|cancel|create|pause|resume|update|set [<name>]  # starts, stops or changes work
  3   config view --show-secrets  # shows the API key
  3d  deployment|flow-run|work-pool|work-queue|block|variable|automation delete [<name>]  # deletes it from the server
  1p  server database upgrade  # migrates the database
  3d  server database downgrade  # undoes migrations
  4d  server database reset [-y]  # drops every table of the server
