version: 1
program: netlify
about: Deploys sites and functions to Netlify.
aliases: [ntl]
options: --auth=<id> -s|--site=<name> --filter=<name> --json --context=<env>
operations: |
  0   status|status:hooks|sites:list|functions:list|logs|logs:*|watch|open|open:*|blobs:list|blobs:get [<name>]  # shows sites
  1   dev|serve|build|link|unlink|login|logout|switch|functions:create|functions:build|functions:serve|functions:invoke [<name>]  # builds or runs the site locally
  2   init|sites:create  # creates a site
  2   deploy [-d|--dir=<dir>] [--build] [-m|--message=<text>]  # deploys a preview
  3   deploy -p|--prod|--prod-if-unlocked [-d|--dir=<dir>]  # deploys to production
  3   env:get|env:list [--plain] [<name>]  # shows variables, which hold secrets
  2p  env:set|env:import|env:clone|blobs:set <name>  # sets variables or stored values
  3d  env:import -r|--replace-existing <file>  # replaces all the variables
  3d  env:unset|env:delete|env:remove|blobs:delete <name>  # deletes a variable or stored value
  4d  sites:delete [-f|--force] [<id>]  # deletes the site and its deploys
  0   api get*|list*  # reads from the API
  2p  api create*|update*|restore*|rollback*  # changes something through the API
  3d  api delete*  # deletes something through the API
  3   api restoreSiteDeploy|rollbackSiteDeploy|updateSite  # changes what the live site serves
