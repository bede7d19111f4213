version: 1
program: apk
about: Installs and removes Alpine Linux packages.
options: --no-cache -q|--quiet -X|--repository=<url> -U
dry_run: -s|--simulate
operations: |
  0   info|list|search|policy|version|stats|audit [<package>]  # shows packages
  1   update|fetch|cache [<package>]  # refreshes the index or the download cache
  2   add|fix [-t|--virtual=<name>] [<package>]  # installs packages on the machine
  2p  del|upgrade [<package>]  # upgrades or removes the machine's packages
  3   add --allow-untrusted <package>  # installs packages whose signatures are not checked
  3d  del openssh*|openrc|busybox|musl|alpine-base  # removes a package that the system needs
