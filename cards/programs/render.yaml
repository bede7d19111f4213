version: 1
program: render
about: Deploys and inspects services on Render.
options: -o|--output=<name> --confirm
operations: |
  0   services|projects|environments|whoami|logs [-r|--resources=<id>]  # shows services
  0   deploys|jobs list [<id>]  # lists deploys or jobs
  1   login|workspace [<name>]  # signs in or picks a workspace
  3   deploys create [--wait] [<id>]  # deploys to the live service
  2p  deploys|jobs cancel <id>  # cancels a deploy or job
  2p  jobs create [--start-command=<text>] <id>  # runs a job on a service
  2p  restart|ssh|psql [<id>]  # restarts or connects to a service
