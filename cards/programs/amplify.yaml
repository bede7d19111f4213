version: 1
program: amplify
about: Builds and deploys AWS Amplify back ends.
options: -y|--yes --envName=<env> --appId=<id>
operations: |
  0   status|console|version  # shows the project
  0   env list|get [<name>]  # lists environments
  1   add|update|configure|codegen|mock|build|pull|import|export|override [<name>]  # changes the project locally
  2p  init  # creates a cloud environment
  1   env checkout|pull [<name>]  # picks an environment
  2   env add [<name>]  # creates an environment
  2ap push [--force]  # deploys the back end
  4d  push --allow-destructive-graphql-schema-updates  # deploys and replaces tables with their data
  3   publish  # deploys the back end and the live site
  2a  remove <name>  # marks a resource to be deleted at the next push
  4d  env remove <name>  # deletes an environment and its resources
  4d  delete  # deletes every environment and its resources
