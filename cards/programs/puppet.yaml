version: 1
program: puppet
about: Applies declared configuration to machines.
options: --environment=<env> --modulepath=<dir> --server=<host>
dry_run: --noop
operations: |
  0   facts|describe|lookup|parser|help [<name>]  # shows facts or checks manifests
  0   config|module print|list [<name>]  # shows settings
  1   module install|upgrade|uninstall <name>  # changes the installed modules
  3   apply|agent [-t|--test] [<file>]  # changes this machine's system configuration
  0   resource [<name>]  # shows a resource
  3   resource <name> <name> ensure=*  # changes a system resource
  3d  ssl|node clean|deactivate|purge [<name>]  # removes a node's certificate or data
