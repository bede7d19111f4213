version: 1
program: kamal
about: Deploys containers to the live servers.
options: -d|--destination=<env> -c|--config-file=<file> -h|--hosts=<host> -r|--roles=<name> -y
operations: |
  0   details|config|audit|version|docs  # shows the deployment
  0   app|accessory|proxy|lock logs|details|containers|images|version|status [<name>]  # shows containers or logs
  1   init  # writes starter files
  3   deploy|redeploy|setup|rollback|upgrade [<name>]  # deploys to the live servers
  3   app|accessory|proxy|server boot|reboot|start|stop|restart|exec|maintenance|bootstrap [<name>]  # restarts or runs a command on the live servers
  2   build|lock|prune|registry [<name>]  # builds images, locks deploys or tidies the servers
  3   secrets print|fetch|extract [<name>]  # shows secrets
  3d  app|proxy remove  # removes the live containers
  4d  [accessory] remove [<name>]  # removes services and their data from the servers
