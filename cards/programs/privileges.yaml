version: 1
suite: privileges
about: Changes file capabilities, namespaces, the root directory and trusted certificates on Linux.
operations: |
  0   getcap|lsns|getpcaps [-r] [<file>]  # shows capabilities or namespaces
  3   setcap <text> <file>  # gives a program some of root's powers
  2   setcap -r <file>  # removes a program's capabilities
  2a  chroot <dir> [<text>]  # runs a command inside another root directory
  3   nsenter [-t|--target=<number>] [-a|--all] [-m] [-n] [-p] [<text>]  # runs a command inside another process's namespaces
  3   update-ca-certificates|update-ca-trust [--fresh] [extract]  # changes which certificates the machine trusts
  2   ldconfig  # rebuilds the cache of shared libraries
  0   ldconfig -p|--print-cache  # lists shared libraries
  2   locale-gen [<name>]  # builds locales
  0   faillock [--user=<user>]  # shows failed logins
  2   faillock --reset [--user=<user>]  # lifts a lockout after failed logins
