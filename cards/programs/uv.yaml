version: 1
program: uv
about: Manages Python projects, environments, tools and interpreters.
options: --directory=<dir> --project=<dir> -p|--python=<version> --package=<name> --cache-dir=<dir> --index-url=<url> -q|--quiet -v|--verbose --no-cache --offline --frozen --locked
dry_run: --dry-run
checked: "0.12.21"
operations: |
  0   tree|help [--outdated] [--depth=<number>]  # shows the dependencies
  1   sync|lock [--all-extras] [--extra=<name>] [--group=<name>] [--dev] [--no-dev] [-U|--upgrade] [--check] [--reinstall]  # locks or installs the project's dependencies
  1   add|remove [--dev] [--group=<name>] [--optional=<name>] [-r=<file>] [<package>]  # changes the project's dependencies
  1   init|venv|build|export|version|format [--clear] [--bump=<name>] [-o=<file>] [<name>]  # sets up, builds or versions the project
  0   pip list|show|freeze|tree|check [<package>]  # lists the installed packages
  1   pip install|uninstall|sync|compile [-r=<file>] [-e=<dir>] [-U|--upgrade] [<package>]  # changes the environment's packages
  2   pip install|uninstall|sync --system|--break-system-packages [<package>]  # changes the packages of the system's own Python
  0   python|tool|cache|self list|find|dir|version|size  # shows what is installed
  1   python|tool install|uninstall|upgrade|pin|update-shell [--force] [<package>]  # changes the user's interpreters or tools
  1   cache clean|prune [<package>]  # empties the download cache
  2   self update  # replaces uv with a newer version
  2   auth login|logout <url>  # stores or forgets a credential
  3   auth token <url>  # shows a stored token
  3   publish [-t|--token=<text>] [--index=<name>] [--publish-url=<url>] [<file>]  # publishes the package
  1   run [--with=<package>] [--extra=<name>] pytest|ruff|mypy|pyright|ty|black|isort|flake8|pylint|coverage  # tests or checks the project's code
  1   check  # checks the project's code
  0   [tool] audit  # reports known vulnerabilities
  0   workspace list|dir|metadata  # shows the workspace
