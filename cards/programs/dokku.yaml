version: 1
program: dokku
about: Runs applications on a self-hosted Dokku server.
options: --app=<env> --force --quiet
operations: |
  0   *:list|*:report|*:exists|*:logs|logs|report|version|url|urls|config:keys|ps:inspect [<name>]  # shows applications
  3   config|config:show|config:get|config:export|postgres:info|mysql:info|redis:info|mongo:info|mariadb:info|rabbitmq:info|clickhouse:info|couchdb:info <name>  # shows secrets or connection strings
  2p  config:set|ps:restart|ps:rebuild|ps:start|ps:stop|ps:scale|git:sync|git:from-image|run|enter|*:set|*:add|*:enable|*:disable|*:mount|*:link|*:connect <name>  # changes or restarts an application
  2   *:create|*:export|*:backup|cleanup [<name>]  # creates or backs up a resource
  3d  config:unset|config:clear|*:remove|*:clear|*:unlink|*:unmount <name>  # deletes settings
  3   ssh-keys:add|plugin:install|postgres:expose|mysql:expose|redis:expose|mongo:expose <name>  # grants access to the server or a database
  4d  *:destroy <name>  # deletes an application or database with its data
  4d  *:import <name>  # overwrites a database
  0   *:info --status|--version <name>  # shows a service's state
  0   postgres:info|mysql:info|redis:info|mongo:info|mariadb:info|rabbitmq:info|clickhouse:info|couchdb:info --status|--version <name>  # shows a service's state
