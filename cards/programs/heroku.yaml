version: 1
program: heroku
about: Deploys and runs applications and add-ons on Heroku.
options: -a|--app=<env> -r|--remote=<env> --confirm=<name> --json -t|--team=<name>
operations: |
  0   apps|apps:info|info|ps|logs|releases|releases:output|addons|addons:info|addons:plans|domains|domains:info|certs|buildpacks|access|pipelines|pipelines:info|pipelines:diff|status|whoami|auth:whoami|features|stack|regions|teams|members|keys|drains|maintenance|spaces|plugins|version|open [--tail] [-n=<number>] [<name>]  # shows applications and their state
  0   pg|pg:info|pg:ps|pg:locks|pg:outliers|pg:diagnose|pg:bloat|pg:wait|pg:backups:info|pg:backups:schedules|redis:info [<name>]  # shows a database's state
  1   login|logout|auth:login|auth:logout|git:remote|git:clone|local|container:login|container:pull|update|plugins:install [<name>]  # sets up the client or runs locally
  3   config|config:get [-s|--shell] [<name>]  # shows configuration values, which hold secrets
  3   auth:token|authorizations:create|pg:credentials:url|redis:credentials|pg:backups:url [<name>]  # shows a credential
  2p  config:set|config:add|config:edit <pair>  # changes settings and restarts the application
  3d  config:unset|config:remove <name>  # deletes settings and restarts the application
  2p  run|run:detached|ps:exec|pg:psql|psql|redis:cli [<name>]  # opens a session on the application or its data
  2   create|apps:create|pipelines:create|pipelines:add|container:push [<name>]  # creates an application or uploads an image
  2p  restart|ps:restart|dyno:restart|ps:scale|scale|ps:resize|ps:type|ps:stop|ps:kill|maintenance:off [<name>]  # restarts or resizes dynos
  3   ps:scale|scale|dyno:scale [<pair>] *=0  # stops every dyno of a kind
  3   maintenance:on  # takes the application offline
  2p  container:release|stack:set|buildpacks:set|buildpacks:add|buildpacks:remove|buildpacks:clear|features:enable|features:disable|domains:add|certs:add|certs:auto:enable [<name>]  # changes what is deployed or how
  3   pipelines:promote  # promotes a release to the next stage
  2ap addons:create|addons:add|addons:upgrade|addons:downgrade|addons:attach <name>  # adds or changes a paid add-on
  3   addons:detach|apps:rename|apps:transfer|drains:add <name>  # detaches, renames or redirects a part of the application
  4d  addons:destroy|addons:remove <name>  # deletes an add-on and its data
  4d  apps:destroy|destroy|apps:delete|spaces:destroy [<name>]  # deletes the application and its add-ons
  3d  domains:remove|domains:clear|certs:remove|pipelines:destroy|drains:remove|container:rm [<name>]  # deletes a domain, certificate or other part
  3   access:add|access:update|access:remove|members:add|members:remove|keys:add|keys:remove|keys:clear [<name>]  # changes who has access
  1   pg:backups:capture|pg:backups:schedule [<name>]  # takes a backup
  2ap pg:pull|pg:backups:download [<name>]  # copies the database to this machine
  4d  pg:reset [<name>]  # deletes all the data in the database
  4d  pg:backups:restore|pg:copy|pg:push [<name>]  # overwrites the database
  4d  pg:backups:delete <id>  # deletes a backup
  2p  pg:kill <number>  # ends a query
  3   pg:killall|pg:promote|pg:upgrade|pg:unfollow|pg:credentials:rotate|pg:backups:unschedule [<name>]  # interrupts or reconfigures the database
  4d  pg:backups restore|delete [<name>]  # overwrites the database, or deletes a backup
  3   pg:backups url|public-url [<name>]  # shows a link to a backup
  1   pg:backups capture [<name>]  # takes a backup
  3   run|ps:exec env|printenv  # shows the application's secrets
  4d  run|run:detached <name> db:drop*|db:reset|db:schema:load|db:purge|*migrate:fresh  # drops the application's tables
  3   pg:credentials:create|pg:credentials:destroy|authorizations:revoke|authorizations:rotate|sessions:destroy|members:set|apps:unlock [<name>]  # changes who has access
  3d  redis:maxmemory|redis:promote|kafka:topics:destroy|repo:reset|builds:cache:purge|ci:config:unset [<name>]  # discards stored data or settings
  0x  pg:backups  # lists the backups
  2ap rollback|releases:rollback [<version>]  # goes back to an earlier release
  3   certs:update [<file>]  # replaces the site's certificate
  3   releases:info [<version>]  # shows a release with its settings, which hold secrets
