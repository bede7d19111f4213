version: 1
program: drush
about: Command line of the Drupal CMS.
options: -y|--yes -l|--uri=<url> -r|--root=<dir>
dry_run: --simulate
operations: |
  0   [@*] status|st|core:status|core:requirements|pm:list|pml|config:get|cget|config:status|cst|state:get|sget|watchdog:show|ws|updatedb:status|user:information|role:list|queue:list|migrate:status [<name>]  # inspects the site
  1   [@*] config:export|cex|sql:dump|sql-dump|archive:dump|generate [<name>]  # writes files
  1p  [@*] cache:rebuild|cr|cache:clear|cc|cron|updatedb|updb|queue:run|migrate:import  # clears caches or runs updates
  2p  [@*] pm:install|pm:enable|en|config:set|cset|config:import|cim|state:set|sset|deploy|maint:set|user:create|user:block [<name>]  # changes the site
  3   [@*] user:login|uli|user:password|upwd|user:role:add|urol|role:perm:add [<user>]  # grants access to an account
  3   [@*] sql:connect|sql:conf  # shows the database's credentials
  3d  [@*] pm:uninstall|pmu|config:delete|cdel|user:cancel|entity:delete|queue:delete|migrate:rollback|watchdog:delete [<name>]  # deletes site data
  4d  [@*] sql:drop|sql-drop|sql:create|sql-create|site:install|site-install|si  # drops every table
  4d  [@*] sql:sync|sql-sync|sql:sanitize|sqlsan|archive:restore [<name>]  # overwrites the database
  3   [@*] status|st|core:status --show-passwords  # shows the database's password
