version: 1
program: az network
about: Manages Azure networks, firewalls and DNS.
options: -g|--resource-group=<env> -n|--name=<name> --subscription=<env> -o|--output=<name> --query=<text> -l|--location=<name> --ids=<id> -y|--yes --no-wait --only-show-errors --verbose --debug
operations: |
  0   <name> [<name>] [<name>] [<name>] list|show|list-*|show-*|export  # shows network resources
  2p  <name> [<name>] create|update|start  # creates or changes a network resource
  3   nsg rule create|update  # changes what may reach the machines
  3   dns|private-dns record-set <name> create|update|add-record|set-record|remove-record  # changes live DNS records
  3   application-gateway stop  # stops serving traffic
  3   vpn-connection shared-key show|reset|update  # shows or replaces a VPN key
  3d  <name> [<name>] [<name>] [<name>] delete  # deletes a network resource
  4d  dns|private-dns zone delete  # deletes the DNS zone
  4   nsg rule create|update --destination-port-ranges|--destination-port-range=22|3389|3306|5432|1433|6379 --source-address-prefixes|--source-address-prefix=0.0.0.0/0|Internet  # opens an administrative or database port to the internet
