version: 1
program: pip
about: Installs, lists and removes Python packages.
aliases: [pip3]
options: -q|--quiet -v|--verbose --no-cache-dir --disable-pip-version-check --python=<file> --proxy=<url> --timeout=<number> -i|--index-url=<url>
dry_run: --dry-run
checked: "23.2.1"
operations: |
  0   list|freeze|check|inspect|debug|help [-o|--outdated] [--format=<name>]  # lists the installed packages
  0   show|search|hash [-f|--files] <package>  # shows a package
  0   index versions <package>  # lists a package's versions
  1   install [-U|--upgrade] [-r|--requirement=<file>] [-e|--editable=<dir>] [-c|--constraint=<file>] [--no-deps] [--user] [--force-reinstall] [--pre] [--no-build-isolation] [-t|--target=<dir>] [--extra-index-url=<url>] [<package>]  # installs Python packages
  1   uninstall [-y|--yes] [-r|--requirement=<file>] [<package>]  # removes Python packages
  2   install|uninstall --break-system-packages [-y] [<package>]  # changes the packages of the system's own Python
  1   download|wheel|lock [-d|--dest=<dir>] [--no-deps] [<package>]  # downloads or builds packages
  0   cache|config dir|info|list|get|debug  # shows the cache or settings
  1   cache purge|remove [<package>]  # empties the download cache
  1   config set|unset|edit <name>  # changes pip's settings
  3   config set *index-url http://*  # fetches packages from an index without encryption
  3   config set *trusted-host <host>  # stops checking the certificate of a package index
