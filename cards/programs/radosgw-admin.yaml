version: 1
program: radosgw-admin
about: Administers Ceph's object gateway.
options: --uid=<user> --bucket=<name>
operations: |
  0   user|bucket|zone|usage|sync list|stats|get|show|status  # shows buckets or usage
  3   user|key|subuser|caps create|info|modify|add|suspend  # shows or changes access keys
  3d  user|key|object|bucket rm  # deletes a user, key, object or empty bucket
  4d  user|bucket rm --purge-data|--purge-objects  # deletes it with all its objects
