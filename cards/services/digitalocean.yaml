version: 1
service: digitalocean
about: Manages DigitalOcean droplets, apps, databases and domains.
aliases: [digital ocean]
operations: |
  0   list_*|get_*|*-list|*-get|apps-get-*  # lists or shows resources
  2a  droplet-create|db-cluster-create|doks-create-cluster|apps-create-app-from-spec Name=<name>  # creates a paid resource
  2p  apps-update|reboot-droplet|power-on-droplet|resize-droplet|snapshot-droplet ID=<id>  # deploys, restarts or resizes a resource
  3   doks-get-kubeconfig|doks-get-credentials|db-cluster-get|db-cluster-get-user|db-cluster-list-users ID=<id>  # shows credentials
  3d  rebuild-droplet|restore-droplet ID=<id>  # overwrites the server's disk
  3d  delete_*|*-delete  # deletes the resource
  4d  db-cluster-delete|doks-delete-cluster ID=<id>  # deletes the cluster and its data
  2ap power-off-droplet|shutdown-droplet ID=<id>  # takes the server offline
