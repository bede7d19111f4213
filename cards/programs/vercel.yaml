version: 1
program: vercel
about: Deploys sites and functions to Vercel.
aliases: [vc]
options: -t|--token=<id> -S|--scope=<name> --cwd=<dir> -y|--yes -d|--debug -A|--local-config=<file>
operations: |
  2   deploy [--prebuilt] [--force]  # deploys a preview
  3   [deploy] --prod|--production [--prebuilt]  # deploys to production
  3   [deploy] --target=production  # deploys to production
  0   ls|list|inspect|logs|whoami|help|open [<name>]  # shows deployments
  0   ls|list|logs|inspect --prod [<name>]  # shows production deployments
  0   env|domains|domain|dns|alias|certs|project|projects|teams|blob|integration|target ls|list|inspect [<name>]  # lists resources
  1   dev|build|link|init|login|logout|switch|pull|bisect [<name>]  # builds or sets up the project locally
  1   build|pull --prod  # builds or sets up the project locally
  2ap env pull [<file>]  # writes the project's variables, with secrets, to a file
  2p  env add|update <name>  # sets a variable
  3d  env rm|remove <name>  # deletes a variable
  3   promote|rollback [<url>]  # changes what production serves
  2p  redeploy <url>  # deploys again
  2p  domains|domain|dns|certs|project|git|blob|teams|cache add|issue|connect|disconnect|put|copy|switch|purge|import [<name>]  # adds or changes a resource
  3   alias [set] <url> <host>  # points a domain at a deployment
  3   domains|domain|teams buy|move|transfer-in|invite <name>  # buys or moves a domain, or grants access
  3d  rm|remove [--safe] <name>  # deletes deployments
  3d  domains|domain|dns|alias|certs|blob|integration rm|remove|del <name>  # deletes a resource
  4d  project|projects rm|remove <name>  # deletes the project and all its deployments
  2   [--prebuilt] [--force]  # deploys a preview
  3   dns add|import <host>  # changes live DNS records
  3   env pull --environment=production [<file>]  # writes the production secrets to a file
  4d  blob store remove|rm <id>  # deletes a store and its files
  0   promote|rollback status [<name>]  # shows how a promotion or rollback is going
