version: 1
program: dpkg
about: Installs and inspects Debian package files.
dry_run: --dry-run|--no-act|--simulate
checked: "1.21.22"
operations: |
  0   -l|--list|-L|--listfiles|-s|--status|-S|--search|-c|--contents|-I|--info|--get-selections|--print-architecture|--audit|--compare-versions [<package>]  # shows packages
  1   -x|--extract|-b|--build <file>  # unpacks or builds a package file
  2   -i|--install|--configure|--unpack|--add-architecture [-a] [<file>]  # installs packages on the machine
  2p  -r|--remove <package>  # removes a package
  3d  -P|--purge <package>  # removes a package with its configuration
  3d  -r|--remove --force-all|--force-depends|--force-remove-essential <package>  # removes a package that others need
