version: 1
program: consul
about: Service discovery and a key-value store from HashiCorp.
options: -http-addr=<url> -datacenter=<env> -token=<id>
operations: |
  0   members|info|catalog|monitor|validate|version|rtt [<name>]  # shows the cluster's state
  0   kv|config|intention get|export|read|list|check [<name>]  # reads keys or settings
  2p  kv|config|intention|services put|import|write|create|register <name>  # changes keys or settings
  3d  kv|config|intention|services delete|deregister <name>  # deletes a key, setting or service
  4d  kv delete -recurse [<name>]  # deletes a whole tree of keys
  1   snapshot save|inspect <file>  # saves or reads a snapshot
  4d  snapshot restore <file>  # replaces the cluster's state
  2p  agent|join|reload|maint [<name>]  # runs or adjusts an agent
  3   leave|force-leave|exec|keyring|acl [<name>]  # changes members, keys or access, or runs a command on the nodes
  0   operator raft list-peers  # shows the servers
  3   operator raft remove-peer  # removes a server
  3   kv get|export *secret*|*password*|*token*  # shows a stored secret
  0   acl policy|role list|read  # shows access rules
