version: 1
program: brew
about: Installs packages and runs services with Homebrew.
options: -q|--quiet -v|--verbose --cask --formula
dry_run: --dry-run
operations: |
  0   list|ls|info|search|outdated|deps|uses|leaves|doctor|config|desc|home|shellenv|audit|missing|cat|log [<package>]  # shows packages
  0   --prefix|--cellar|--cache|--repository [<package>]  # shows where packages are
  1   update|fetch|cleanup [<package>]  # refreshes the index or tidies old downloads
  2   install|reinstall|upgrade|uninstall|remove|rm|autoremove|link|unlink|pin|unpin|tap|untap|bundle [-f|--force] [<package>]  # changes the machine's packages
  3d  uninstall|remove|rm --zap <package>  # removes an app with its settings and data
  0   bundle check|list  # compares the packages with a Brewfile
  3d  bundle cleanup -f|--force  # removes every package that the Brewfile does not list
  0   services list|info [<name>]  # lists services
  2   services start|stop|restart|run|kill <name>  # starts or stops a local service
