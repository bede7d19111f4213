version: 1
program: pm2
about: Runs and supervises Node processes.
options: --env=<env> --name=<name>
operations: |
  0   list|ls|l|status|show|describe|info|logs|monit|ping [--lines=<number>] [--nostream] [<name>]  # shows processes or their logs
  3   env|jlist|prettylist [<id>]  # shows processes' environments with their secrets
  2p  start|restart|reload|stop|scale|delete|del|resurrect|update [--update-env] [<name>]  # starts, stops or restarts a process
  3   stop|delete|del all  # stops every process
  3   kill  # stops the supervisor and every process
  1   save|dump|init|reset  # records the list of processes
  2d  flush [<name>]  # empties the logs
  3   startup|unstartup  # changes what starts with the machine
  2p  deploy [<file>] <env>  # deploys to servers
