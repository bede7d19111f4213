version: 1
program: platform
about: Manages projects and environments on Platform.sh and Upsun.
aliases: [upsun]
options: -p|--project=<id> -e|--environment=<env> -A|--app=<name> -y|--yes -W|--no-wait
operations: |
  0   list|projects|environments|activities|backups|domains|users|apps|services|routes|url|log|logs|*:list|*:info|activity:log|db:size [<name>]  # shows projects and environments
  1   login|logout|get|checkout|build|tunnel:open|tunnel:close [<name>]  # sets up the project locally
  1   backup|backup:create  # takes a backup
  2p  push|redeploy|merge|branch|ssh|sql|db:sql|db:dump|environment:push|environment:redeploy|environment:merge|environment:branch|environment:activate|environment:pause|environment:resume|variable:create|variable:update|domain:add|resources:set|mount:upload [<name>]  # changes or connects to an environment
  3   relationships|environment:relationships|auth:token|variable:get [<name>]  # shows credentials
  3   user:add|user:update|ssh-key:add [<name>]  # grants access
  3d  sync|environment:synchronize|variable:delete|domain:delete|user:delete|integration:delete [<name>]  # overwrites or deletes a part of the project
  4d  backup:restore|backup:delete [<name>]  # overwrites the data, or deletes a backup
  4d  environment:delete|project:delete|subscription:delete [<name>]  # deletes an environment or project with its data
