version: 1
program: bench
about: Command line of Frappe and ERPNext sites.
options: --site=<name> --force
operations: |
  0   version|list-apps|doctor|show-pending-jobs  # inspects the sites
  1   init|start|build|watch|get-app|new-app|use|backup|run-tests [<name>]  # builds, runs or backs up the project
  1p  new-site|install-app|migrate|clear-cache|clear-website-cache [<name>]  # creates or migrates a site
  2p  update|restart|set-config|set-maintenance-mode|execute [<name>]  # changes or restarts the sites
  3   set-admin-password|add-system-manager|show-config [<name>]  # grants access, or shows the database password
  4d  drop-site|reinstall|restore|uninstall-app [<name>]  # drops or replaces a site's tables
