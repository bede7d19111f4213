version: 1
program: dnf
about: Installs and removes Fedora and Red Hat packages.
aliases: [yum, microdnf, dnf5]
options: -y|--assumeyes -q|--quiet --enablerepo=<name> --disablerepo=<name> --setopt=<pair>
dry_run: --assumeno
operations: |
  0   list|ls|search|se|changelog|info|provides|whatprovides|repolist|repoquery|check-update|deplist|updateinfo|history [<package>]  # shows packages
  1   makecache|clean|download [<name>]  # refreshes the index or the download cache
  2   install|in|reinstall|localinstall|groupinstall|builddep|downgrade <package>  # installs packages on the machine
  2   group|module install|enable|disable|reset <name>  # changes the machine's package groups
  2p  update|upgrade|remove|erase|autoremove [<package>]  # upgrades or removes the machine's packages
  3   distro-sync|system-upgrade  # upgrades the whole system
  3   history undo|rollback <id>  # reverses earlier package changes
  3   config-manager --add-repo=<url>  # trusts a new source of packages
  3   install --nogpgcheck <package>  # installs packages whose signatures are not checked
  3d  remove|erase systemd|sudo|openssh-server|glibc|python3|kernel*  # removes a package that the system needs
  0   group|module|copr|versionlock|system-upgrade list|info|status|log [<name>]  # shows package groups or sources
  3   copr enable <name>  # trusts a new source of packages
