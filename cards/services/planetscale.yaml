version: 1
service: planetscale
about: Manages PlanetScale databases, branches and deploy requests.
aliases: [pscale]
operations: |
  2   create_branch|create_database|create_deploy_request|create_backup database=<name>  # creates a branch, a backup or a deploy request
  3   deploy_deploy_request|queue_deploy_request|promote_branch database=<name>  # changes the production schema
  3   create_password database=<name> branch=<branch>  # creates and shows database credentials
  4d  delete_database|delete_backup database=<name>  # deletes a database or a backup
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
