version: 1
program: openstack
about: Manages OpenStack servers, volumes and networks.
options: --os-cloud=<env> --os-project-name=<env> -f|--format=<name> -c|--column=<name>
dry_run: --dry-run
operations: |
  0   <name> [<name>] [<name>] list|show [<name>]  # lists or shows resources
  2p  <name> [<name>] [<name>] create|set|unset|update|add|start|stop|reboot|resize|migrate|pause|suspend|resume|shelve [<name>]  # creates or changes a resource
  3   token issue  # shows an access token
  3   role|user|application [credential] add|create|set <name>  # grants access
  3   security group rule create <name>  # changes what may reach the servers
  3   secret get <url>  # shows a secret
  3d  <name> [<name>] [<name>] delete|remove <name>  # deletes a resource
  4d  volume|stack|project|container|zone [backup|snapshot] delete|purge|cleanup [<name>]  # deletes a volume, backup, stack or project
  4d  server rebuild <name>  # overwrites a server's disk
  3   stack abandon <name>  # forgets a stack's resources
