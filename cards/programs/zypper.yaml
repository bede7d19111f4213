version: 1
program: zypper
about: Installs and removes openSUSE packages.
options: -n|--non-interactive -y -q|--quiet
dry_run: -D|--dry-run
operations: |
  0   search|se|info|if|repos|lr|list-updates|lu|patches|packages|what-provides [<package>]  # shows packages
  1   refresh|ref|clean  # refreshes the index or the download cache
  2   install|in <package>  # installs packages on the machine
  2p  update|up|patch|remove|rm [<package>]  # upgrades or removes the machine's packages
  3   dist-upgrade|dup  # upgrades the whole system
  3   addrepo|ar|removerepo|rr <url>  # changes the sources of packages
