version: 1
program: az sql
about: Manages Azure SQL servers and databases.
options: -g|--resource-group=<env> -n|--name=<name> --subscription=<env> -o|--output=<name> --query=<text> -l|--location=<name> --ids=<id> -y|--yes --no-wait --only-show-errors --verbose --debug -s|--server=<env>
operations: |
  0   <name> [<name>] list|show|list-*|show-*  # shows servers and databases
  2ap <name> create|update|copy|restore|export|rename  # creates or changes a database
  3d  db import  # loads data into a database
  3   server firewall-rule|ad-admin create|update  # changes who can reach the server
  4   server firewall-rule create|update --end-ip-address=255.255.255.255  # opens the server to the internet
  3   server update -p|--admin-password=<name>  # changes the administrator's password
  3   <name> [<name>] failover|set-primary  # moves the database to another server
  3d  <name> <name> delete  # deletes a rule or setting
  4d  db|server|mi|midb [ltr-backup] delete  # deletes a database, server or backup
  3   <name> audit-policy|tde|threat-policy|str-policy|ltr-policy update|set  # changes auditing, encryption or backups
