version: 1
program: etcdctl
about: Client of the etcd key-value store.
options: --endpoints=<url> --cacert=<file> --cert=<file> --key=<file> --user=<user> -w|--write-out=<name>
operations: |
  0   get|watch|version [--prefix] [--keys-only] [<name>]  # reads keys
  3   get /registry/secrets* [--prefix]  # shows the cluster's secrets
  0   member|endpoint|alarm|lease|user|role|auth|snapshot list|status|health|hashkv|get|timetolive  # shows the cluster's state
  1   snapshot save <file>  # writes a backup
  2p  put|txn|lock|elect|defrag|move-leader|make-mirror [<name>]  # writes a key, or runs maintenance
  2p  lease|alarm grant|keep-alive|disarm  # changes a lease or an alarm
  3d  del <name>  # deletes a key
  4d  del --prefix|--from-key <name>  # deletes a whole range of keys
  3d  compaction <number>  # discards the keys' history
  3d  lease revoke <id>  # deletes the keys of a lease
  3   member add|remove|update|promote <id>  # changes the cluster's members
  3   user|role add|delete|passwd|grant-*|revoke-* <name>  # changes who has access
  3   auth enable|disable  # switches authentication on or off
  3d  snapshot restore [--data-dir=<dir>] <file>  # starts the data again from a backup
