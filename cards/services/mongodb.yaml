version: 1
service: mongodb
about: Queries and changes MongoDB collections and Atlas clusters.
aliases: [mongo]
checked: "mongodb-mcp-server 3.3.0"
operations: |
  0   find|count|explain|collection-schema|collection-indexes|collection-storage-size|db-stats|logs database=<name> collection=<name>  # reads documents or statistics
  1   connect|switch-connection|export  # connects or exports to a local file
  2   insert-many|insert-one|update-one|create-collection|create-index database=<name> collection=<name>  # adds documents or changes one
  3d  update-many database=<name> collection=<name>  # overwrites fields in every document that matches
  3d  delete-many|delete-one database=<name> collection=<name>  # deletes every document that matches, which is all of them with no filter
  2ap rename-collection|drop-index database=<name> collection=<name>  # renames a collection or drops an index
  4d  rename-collection dropTarget=true collection=<name>  # replaces another collection
  4d  drop-collection database=<name> collection=<name>  # drops the collection and all its documents
  4d  drop-database database=<name>  # drops the database
  2   atlas-create-project|atlas-create-free-cluster name=<name>  # creates a project or a cluster
  3   atlas-create-db-user|atlas-create-access-list projectId=<id>  # grants access to the clusters
  0   list_*|get_*|atlas-list-*|atlas-inspect-*  # lists databases, collections or clusters
  0   atlas-get-*|atlas-local-list-deployments|search-knowledge  # reads advice or lists deployments
  1   atlas-local-create-deployment|atlas-local-connect-deployment deploymentName=<name>  # starts or connects to a local deployment
  2ap atlas-create-cluster|atlas-upgrade-cluster|atlas-pause-resume-cluster|atlas-load-sample-dataset|atlas-streams-build|atlas-streams-manage clusterName=<name>  # creates or changes a paid resource
  3d  atlas-streams-teardown projectId=<id>  # deletes stream processing resources
  4d  atlas-local-delete-deployment deploymentName=<name>  # deletes the deployment and its databases
  3d  delete_*  # deletes what it names
