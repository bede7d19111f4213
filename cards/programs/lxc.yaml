version: 1
program: lxc
about: Manages LXD and Incus system containers and virtual machines.
aliases: [incus]
options: --project=<env>
operations: |
  0   list|ls|info|version|monitor [<name>]  # shows instances
  0   image|storage|network|profile|config|project|remote|snapshot|cluster list|ls|show|info|get [<name>]  # shows settings
  1   launch|init|create|start|copy|snapshot|export|import [<name>]  # creates, starts or uses an instance
  2p  stop|restart|pause|move|rename <name>  # stops, restarts or moves an instance
  2p  config|profile|network|storage|project set|unset|edit|create|add|device|attach <name>  # changes settings
  3   config trust add [<name>]  # lets another client control the server
  3d  [snapshot] delete|rm|restore|rebuild [-f|--force] <name>  # deletes or reverts an instance or snapshot
  3d  image|network|profile|project|storage [volume] delete|rm <name>  # deletes a resource and its data
  3   config set <name> security.privileged*  # gives an instance power over its host
  3   cluster evacuate|remove <name>  # takes a member out of service
  0   storage|config volume|trust list|show [<name>]  # shows volumes or trusted clients
