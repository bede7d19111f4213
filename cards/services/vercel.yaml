version: 1
service: vercel
about: Manages Vercel projects, deployments and domains.
operations: |
  0   check_domain_availability_and_price|web_fetch_vercel_url url=<url>  # checks a domain or reads a page
  2p  deploy_to_vercel|deploy|create_deployment|create_project_env|edit_project_env project=<name> target=<env>  # deploys or configures the project
  3   promote_deployment|request_promote|request_rollback projectId=<id>  # changes what production serves
  3   get_project_env|get_access_to_vercel_url projectId=<id>  # shows a secret or a link that skips sign-in
  3   buy_domain name=<name>  # buys the domain
  4d  delete_project projectId=<id>  # deletes the project with its deployments and settings
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
