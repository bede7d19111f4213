version: 1
program: cf
about: Deploys applications and services on Cloud Foundry.
aliases: [cf7, cf8]
options: -v
operations: |
  0   apps|a|app|logs|events|services|s|service|routes|domains|orgs|org|spaces|space|marketplace|buildpacks|stacks|tasks|service-keys|version [<name>]  # shows applications and services
  1   login|logout|auth|api|target|t [-o=<name>] [-s=<env>] [<name>]  # signs in or picks a space
  2p  push|start|stop|restart|restage|scale|set-env|unset-env|rollback|run-task|ssh|map-route|unmap-route|bind-service|unbind-service|update-service|create-* [<name>]  # deploys or changes an application
  3   env|e|service-key|oauth-token|ssh-code [<name>]  # shows credentials
  3   set-org-role|set-space-role|create-user|create-service-key <name>  # grants access
  3d  delete|d|delete-* [-f] [-r] [<name>]  # deletes an application or resource
  4d  delete-service|ds|delete-space|delete-org|purge-service-instance [-f] <name>  # deletes a service, space or organisation with its data
