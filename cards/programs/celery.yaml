version: 1
program: celery
about: Command line of the Celery task queue.
options: -A|--app=<name> -b|--broker=<url> -l|--loglevel=<name> -Q|--queues=<name>
checked: "5.7.0"
operations: |
  0   inspect|status|report|result|list|events|graph [<name>]  # shows workers and tasks
  1p  worker|beat|flower|multi  # starts a worker
  2p  call|control|migrate <name>  # sends a task or a command to the workers
  3d  purge [-f|--force]  # deletes every waiting task
  3d  worker --purge|--discard  # deletes every waiting task, and starts a worker
  3d  amqp queue.purge|queue.delete|exchange.delete <name>  # deletes a queue's tasks
  1   logtool|upgrade <name>  # analyses logs or rewrites the settings file
  3   control shutdown|revoke|terminate  # stops workers or their tasks
