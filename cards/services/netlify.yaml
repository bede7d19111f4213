version: 1
service: netlify
about: Manages Netlify sites, deploys and environment variables.
operations: |
  0   list_*|get_*|*-services-reader|coding-rules  # reads sites, deploys or teams
  3   deploy-site|deploy-services-updater siteId=<id>  # deploys the live site
  2p  create-new-project|update-project-name|update-forms|create_site name=<name>  # creates or changes a site
  3   manage-env-vars|get_env_vars|update-visitor-access-controls siteId=<id>  # shows or changes secrets or access
  4d  delete_site siteId=<id>  # deletes the site and all its deploys
  3d  delete_*  # deletes what it names
  3   project-services|project-services-updater operation=manage-env-vars|update-visitor-access-controls  # shows or changes secrets or access
  3   deploy-services operation=deploy-site  # deploys the live site
