version: 1
program: hcloud
about: Manages Hetzner Cloud servers, volumes and networks.
options: --context=<env> -o|--output=<name>
operations: |
  0   <name> list|describe|ip|metrics|active [<name>]  # lists or shows resources
  1   context create|use [<name>]  # picks a project
  2p  <name> create|update|add-*|attach*|assign|enable-*|resize|change-type|poweron|create-image|ssh [<name>]  # creates or changes a resource
  2p  server reboot|shutdown|poweroff|reset <name>  # stops or restarts a server
  3   <name> detach*|unassign|remove-*|disable-protection|reset-password|request-console <name>  # detaches or unprotects a resource, or opens access
  3   firewall add-rule|replace-rules <name>  # changes what may reach the servers
  3d  <name> delete|delete-* <name>  # deletes a resource
  4d  volume|image delete <name>  # deletes a volume or backup image
  4d  server rebuild|disable-backup <name>  # erases a server's disk or its backups
