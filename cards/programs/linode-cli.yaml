version: 1
program: linode-cli
about: Manages Linode machines, volumes, clusters and databases.
aliases: [linode, lin]
options: --json --text --format=<name> --as-user=<user> --region=<name> --label=<name>
operations: |
  0   <name> list|ls|view|*-list|*-view|types [<name>]  # lists or shows resources
  2p  <name> create|update|*-create|*-update|boot|reboot|shutdown|resize|clone|attach|detach|snapshot [<name>]  # creates or changes a resource
  3   lke|databases|profile|object-storage kubeconfig-view|*-creds-view|*-creds-reset|token-create|keys-create [<name>]  # shows or issues credentials
  3d  <name> delete|rm|*-delete <id>  # deletes a resource
  4d  volumes|lke|databases|domains delete|rm|*-delete <id>  # deletes a volume, cluster, database or DNS zone
  4d  linodes rebuild|backup-restore|backups-cancel <id>  # overwrites a machine's disks or deletes its backups
  3   account payment-create  # makes a payment
  4d  account cancel  # closes the account
  3   domains records-create|records-update <id>  # changes live DNS records
  3   lke cluster-nodes-recycle|pool-recycle <id>  # replaces a cluster's nodes
