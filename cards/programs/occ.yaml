version: 1
program: occ
about: Administers a Nextcloud or ownCloud server.
launchers: [php]
operations: |
  0   status|check|list|*:list|*:info|user:report|user:lastseen [<name>]  # shows the server's state
  3   config:list --private [<name>]  # shows the settings with their secrets
  3   config:system:get *password*|secret  # shows a secret setting
  2p  files:scan|app:enable|app:install|app:update|upgrade|maintenance:mode|maintenance:repair|db:add-missing-*|config:system:set|config:app:set [<name>]  # maintains or changes the server
  3   user:add|user:resetpassword|user:disable|group:adduser|group:removeuser|twofactorauth:disable|app:disable <name>  # changes access, or turns a feature off
  4d  user:delete <user>  # deletes an account with all its files
  4d  trashbin:cleanup|versions:cleanup [--all-users] [<user>]  # erases deleted files or old versions for good
