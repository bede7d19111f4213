version: 1
program: rabbitmqadmin
about: Manages RabbitMQ through its HTTP API.
options: -H|--host=<host> -P|--port=<number> -u|--username=<user> -p|--password=<name> -V|--vhost=<name> --name=<name>
operations: |
  0   list|show [<name>]  # shows the broker's objects
  0   queues|exchanges|vhosts|users|bindings|policies list  # shows the broker's objects
  1   get [<pair>]  # fetches messages, and puts them back
  3d  get ackmode=ack_requeue_false|ackmode=reject_requeue_false  # takes messages off a queue
  2p  declare|publish|import|close [<name>]  # creates an object or publishes a message
  3   declare user|permission|permissions  # grants access
  3   export <file>  # writes out the users with their password hashes
  3d  delete|purge <name>  # deletes an object or a queue's messages
  3d  queues|exchanges|users|bindings|policies delete|purge  # deletes an object or a queue's messages
  4d  delete vhost  # deletes a virtual host with all its queues
  4d  vhosts delete  # deletes a virtual host with all its queues
  3d  get <pair> ackmode=ack_requeue_false|ackmode=reject_requeue_false [<pair>]  # takes messages off a queue
