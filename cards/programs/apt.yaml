version: 1
program: apt
about: Installs and removes Debian and Ubuntu packages.
aliases: [apt-get, aptitude]
options: -y|--yes|--assume-yes -q|--quiet -o|--option=<pair> -t|--target-release=<name> --no-install-recommends
dry_run: -s|--simulate|--dry-run
operations: |
  0   list|search|show|policy|depends|rdepends|showsrc|changelog|check [--installed] [--upgradable] [<package>]  # shows packages
  1   update|download|source|clean|autoclean [<package>]  # refreshes the index or the download cache
  2   install|reinstall|build-dep|satisfy [-f|--fix-broken] [--only-upgrade] [<package>]  # installs packages on the machine
  2p  upgrade  # upgrades the machine's packages
  3   dist-upgrade|full-upgrade  # upgrades the whole system, and may remove packages
  2p  remove|autoremove [<package>]  # removes packages from the machine
  3d  purge|autopurge [<package>]  # removes packages with their configuration
  3d  remove|autoremove --purge [<package>]  # removes packages with their configuration
  3d  remove systemd|sudo|openssh-server|libc6|python3|linux-image-*  # removes a package that the system needs
  4d  remove|purge --allow-remove-essential <package>  # removes packages without which the system does not run
  3   install --allow-unauthenticated <package>  # installs packages whose signatures are not checked
