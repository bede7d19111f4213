version: 1
program: rados
about: Reads and writes objects in Ceph pools.
options: -p|--pool=<name>
operations: |
  0   ls|lspools|df|stat|listomapkeys|listxattr|lssnap [<name>]  # shows pools or objects
  1   get|export <name>  # downloads objects
  2p  put|append|create|cp|mksnap|bench|import <name>  # writes objects
  3d  rm|truncate|rmsnap|rollback <name>  # deletes or rewinds an object
  4d  purge|rmpool <name>  # deletes every object in a pool
