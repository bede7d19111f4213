version: 1
program: koyeb
about: Deploys applications and databases on Koyeb.
options: --token=<id> -o|--output=<name> -a|--app=<env>
operations: |
  0   apps|app|services|service|deployments|instances|domains|secrets|secret|databases|volumes list|get|describe|logs [<name>]  # shows resources
  2p  apps|app|services|service|domains|secrets|secret|databases|volumes|instances create|init|update|redeploy|pause|resume|attach|detach|exec <name>  # creates or changes a resource
  2p  deploy <dir> <name>  # deploys a folder
  3   secrets|secret reveal <name>  # shows a secret
  3   databases get <name>  # shows a connection string
  3d  services|service|domains|secrets|secret delete <name>  # deletes a resource
  4d  apps|app|databases|database|volumes delete <name>  # deletes an application, database or volume
