version: 1
program: rq
about: Command line of the Redis Queue job library.
options: -u|--url=<url> -c|--config=<name>
checked: "3.1.0"
operations: |
  0   info [<name>]  # shows queues and workers
  1p  worker|worker-pool [--burst] [<name>]  # starts a worker
  2p  enqueue|requeue|suspend|resume [<name>]  # adds jobs or pauses the workers
  3d  empty [-a|--all] [<name>]  # deletes the waiting jobs
  1p  cron [<file>]  # starts the scheduler
