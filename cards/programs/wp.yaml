version: 1
program: wp
about: WP-CLI, the command line of WordPress.
aliases: [wp-cli, wp-cli.phar]
launchers: [php]
options: --path=<dir> --url=<url> --user=<user> --ssh=<host> --allow-root --format=<name> --yes
dry_run: --dry-run
operations: |
  0   [@*] <group> list|get|status|search|version|info|check|check-update|is-installed|is-active|verify-checksums|size|tables|path [<name>]  # inspects the site
  1p  [@*] cache|transient|rewrite flush|delete [--all]  # clears caches
  1   [@*] db export|dump|optimize [<file>]  # exports or tidies the database
  1   [@*] scaffold|i18n|export|server [<name>]  # writes or serves files
  1p  [@*] core|plugin|theme download|install|update|update-db|activate|deactivate [--all] [<name>]  # installs or switches the site's code
  2p  [@*] post|term|menu|comment|option|user|media|config create|update|add|set|import|generate|regenerate|approve [<name>]  # changes content or settings
  2p  [@*] maintenance-mode activate|deactivate  # switches maintenance mode
  2p  [@*] db create|repair  # creates or repairs the database
  3d  [@*] post|term|menu|comment|option|user|plugin|theme|role delete|uninstall [--force] <name>  # deletes content, an account or an extension
  3   [@*] user|super-admin set-role|add-role|add-cap|reset-password [<user>]  # changes an account's access
  3   [@*] super-admin add <user>  # grants control of every site
  3   [@*] user create|update --role=administrator <user>  # grants control of the site
  3   [@*] config list  # shows the database password and keys
  3   [@*] config get *PASSWORD|*KEY|*SALT  # shows a password or key
  3d  [@*] search-replace <text> <text> [--all-tables]  # rewrites text throughout the database
  4d  [@*] db reset|drop|clean  # drops every table
  4d  [@*] db import <file>  # replaces the tables with a dump
  4d  [@*] site empty|delete [--uploads]  # deletes all of a site's content
  3   [@*] config shuffle-salts  # signs every user out
  3   [@*] user update --user_pass=<name> <user>  # changes a user's password
  3   [@*] user application-password create <user>  # issues a password for a user
  3   [@*] option update siteurl|home|default_role|users_can_register <text>  # changes the site's address, or who can sign up
  3   [@*] cap add <name> <name>  # gives a role more rights
