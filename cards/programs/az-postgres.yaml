version: 1
program: az postgres
about: Manages Azure PostgreSQL and MySQL servers.
aliases: [az mysql]
options: -g|--resource-group=<env> -n|--name=<name> --subscription=<env> -o|--output=<name> --query=<text> -l|--location=<name> --ids=<id> -y|--yes --no-wait --only-show-errors --verbose --debug -s|--server-name=<env> -d|--database-name=<name>
operations: |
  0   <name> [<name>] list|show|list-*|show-connection-string  # shows servers and databases
  2ap <name> [<name>] create|update|set|start|restore|geo-restore|connect|execute  # creates, changes or connects to a database
  3   <name> stop|restart|upgrade  # interrupts the server
  3   <name> firewall-rule create|update  # changes who can reach the server
  4   <name> firewall-rule create|update --end-ip-address=255.255.255.255  # opens the server to the internet
  4   <name> create|update --public-access=all  # opens the server to the internet
  3   <name> update -p|--admin-password=<name>  # changes the administrator's password
  3d  <name> firewall-rule delete  # deletes a firewall rule
  4d  flexible-server|server|db [db|backup] delete  # deletes a server, database or backup
