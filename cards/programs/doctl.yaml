version: 1
program: doctl
about: Manages DigitalOcean droplets, databases, clusters and applications.
options: -t|--access-token=<id> --context=<env> -o|--output=<name> --format=<name> --no-header --region=<name> --wait
operations: |
  0   <name> [<name>] [<name>] list|ls|get|g|l|logs|options|status|list-*|get-*|backups|snapshots [<name>]  # lists or shows resources
  1   auth init|switch|remove  # signs in or picks an account
  1   registry login|logout  # signs in to the registry
  1   kubernetes|k8s cluster kubeconfig save|remove <name>  # sets up the Kubernetes client
  3   kubernetes|k8s cluster kubeconfig show <name>  # shows the cluster credentials
  2p  <name> [<name>] [<name>] create|update|create-deployment|add|tag|attach|resize|upgrade|snapshot|power-on|ssh [<name>]  # creates or changes a resource
  2p  compute droplet-action reboot|shutdown|power-off|power-cycle <id>  # stops or restarts a droplet
  4d  compute droplet-action rebuild|restore <id>  # overwrites a droplet's disk
  3   databases|db connection|conn|user <name>  # shows or changes database credentials
  3   compute firewall add-rules|remove-rules <id>  # changes what may reach the droplets
  3d  <name> [<name>] [<name>] delete|rm|del|delete-*|remove [-f|--force] [<name>]  # deletes a resource
  4d  databases|db [db] delete|rm [-f|--force] <id>  # deletes a database
  4d  kubernetes|k8s|compute cluster|volume|snapshot|domain delete|rm [-f|--force] <name>  # deletes a cluster, volume, snapshot or DNS zone
  4d  compute droplet delete|rm --tag-name=<name>  # deletes every droplet with the tag
  4d  registry delete|rm  # deletes the registry and its images
  0   databases|db user list|ls <id>  # lists database users
  3   databases|db|d pool|p|replica|r|user|u get|g|create|c|reset [<id>]  # shows or changes database credentials
  3   databases|db|d get|g [<id>]  # shows a connection string
  3   databases|db|d firewalls|fw append|a|replace|r|remove|rm <id>  # changes who can reach the database
  3   registry docker-config  # shows registry credentials
  3   auth token  # shows the access token
  3   compute domain records create|update <host>  # changes live DNS records
  2ap kubernetes|k8s|k cluster|c create|c|upgrade <name>  # creates or upgrades a cluster
  4d  d|k [cluster|c] delete|rm|d <name>  # deletes a database or cluster
  3d  registry garbage-collection|gc start [--include-untagged-manifests] [-f|--force] [<name>]  # deletes unreferenced image data for good
  3   compute droplet-action disable-backups|password-reset <id>  # turns off a droplet's backups or resets its password
  3   compute firewall remove-droplets|remove-tags <id>  # takes droplets out from behind a firewall
