version: 1
program: magento
about: Command line of the Magento and Adobe Commerce shop.
launchers: [php]
operations: |
  0   list|*:status|*:info|info:*|*:show|*:show-mode|*:list [<name>]  # inspects the shop
  1p  cache:*|indexer:reindex|indexer:reset|indexer:set-mode|setup:di:compile|setup:static-content:deploy|setup:upgrade|cron:run|setup:backup|catalog:images:resize [<name>]  # rebuilds caches, indexes or the schema
  2p  config:set|config:sensitive:set|app:config:import|module:enable|module:disable|maintenance:enable|maintenance:disable|deploy:mode:set|setup:install|cron:install|cron:remove [<name>]  # changes the shop's configuration
  3   admin:user:create|encryption:key:change  # creates an administrator or changes the encryption key
  3d  module:uninstall [-r|--remove-data] <name>  # removes a module and its data
  4d  setup:install --cleanup-database  # drops every table, and installs again
  4d  setup:uninstall|setup:rollback  # drops or replaces the shop's database
