version: 1
program: az
about: Reads and changes resources in any Microsoft Azure service.
options: -g|--resource-group=<env> -n|--name=<name> --subscription=<env> -o|--output=<name> --query=<text> -l|--location=<name> --ids=<id> -y|--yes --no-wait --only-show-errors --verbose --debug
operations: |
  0   version|find [<name>]  # shows facts about the client
  1   login|logout|configure|config|upgrade|extension|bicep [<name>]  # signs in or sets up the client
  0   <name> [<name>] [<name>] [<name>] list|show|list-*|show-*|get-*|exists|wait|check-*|query|validate|what-if  # lists or shows resources
  3   <name> [<name>] [<name>] [<name>] keys|key|credential|admin-key|query-key|api-key|secret|connection-string list|show|renew|regenerate|reset  # shows or replaces keys
  3   <name> [<name>] [<name>] list-keys|regenerate-key*|show-connection-string|list-connection-strings|get-access-token  # shows or replaces credentials
  2p  <name> [<name>] [<name>] [<name>] create|update|set|add|start|stop|restart|deploy|import|run|scale|enable|register|move|tag  # creates or changes a resource
  3   <name> [<name>] [<name>] disable|detach|failover|force-reboot  # turns off or interrupts a resource
  3d  <name> [<name>] [<name>] [<name>] delete|remove|delete-*  # deletes a resource
  4d  <name> [<name>] [<name>] purge|flush  # erases data for good
  0   rest [-u|--url|--uri=<url>] [-m|--method=get]  # reads from the API
  2ap rest -m|--method=post|put|patch [-u|--url|--uri=<url>]  # changes something through the API
  3d  rest -m|--method=delete [-u|--url|--uri=<url>]  # deletes something through the API
  3   security pricing create --tier=Free  # turns threat protection off
  3   <name> [<name>] [<name>] list-secrets|list-credentials|get-keys|get-credentials|regenerate|renew-key|regenerate-keys  # shows or replaces credentials
  3   <name> [<name>] secrets|appsettings list  # shows settings, which hold secrets
  3   <name> [<name>] [<name>] create|update --public-network-access=enabled  # opens a resource to the internet
  3   <name> [<name>] [<name>] authorization-rule|firewall-rule|firewall-rules|permission create|update  # changes who has access
  4d  redis|eventhubs|databricks|synapse|kusto|search|ml|repos|iot|appconfig|disk|snapshot|mariadb [namespace|workspace|cluster|service|hub|server] delete  # deletes a store or workspace with its data
  3   policy exemption create|update  # exempts resources from a safeguard
  3   policy assignment create|update --enforcement-mode=DoNotEnforce  # stops enforcing a safeguard
  1   repos pr checkout [--id=<id>]  # checks out a pull request's branch
  3   reservations reservation-order purchase  # commits to years of spending
