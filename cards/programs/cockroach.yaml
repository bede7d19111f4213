version: 1
program: cockroach
about: Server and administration of CockroachDB.
options: --host=<host> --url=<url> --certs-dir=<dir> --insecure
operations: |
  0   version|sqlfmt  # shows the version or formats SQL
  0   node|cert|userfile ls|list|status  # shows nodes, certificates or files
  1   demo|start|start-single-node|gen  # starts a server
  1   cert create-ca|create-node|create-client [<name>]  # writes certificates
  1   debug zip <file>  # collects diagnostics
  2p  init|workload [<name>]  # starts a cluster, or puts it under load
  2p  node drain|recommission [<id>]  # moves work off or onto a node
  3   node decommission <id>  # removes a node from the cluster for good
  3   auth-session login <user>  # shows a login token
  3d  userfile delete <file>  # deletes uploaded files
  4d  debug recover apply-plan <file>  # forces ranges back into service, losing writes
