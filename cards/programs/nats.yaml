version: 1
program: nats
about: Command line of NATS messaging and JetStream.
options: -s|--server=<url> --context=<env> --creds=<file> -f|--force
operations: |
  0   sub|subscribe|rtt|events [<name>]  # listens to messages
  0   <group> ls|list|info|report|view|get|state|status|subjects|history|watch|ping|check [<name>]  # shows streams or keys
  1   context add|save|select|edit|rm <name>  # changes local settings
  1   stream|account backup <name>  # writes a backup
  2p  pub|publish|req|request|reply|bench <name>  # publishes messages
  2p  stream|consumer|kv|object add|create|edit|update|put|copy|restore|next <name>  # creates or changes a stream or key
  3d  consumer|kv|object rm|del|purge <name>  # deletes a consumer, key or bucket
  3d  stream rmm|seal <name>  # removes a message, or closes a stream for good
  4d  stream|str|s rm|del|delete|purge <name>  # deletes all of a stream's messages
  3   kv get *secret*|*cred* <name>  # shows a stored secret
  4d  server account purge <name>  # deletes all of an account's streams
