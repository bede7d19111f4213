version: 1
program: terminus
about: Manages WordPress and Drupal sites on Pantheon.
options: -y|--yes --format=<name> --field=<name>
operations: |
  0   *:list|*:info|auth:whoami|env:diffstat|env:code-log|env:view [<name>]  # shows sites
  1   auth:login|auth:logout|backup:create|env:wake|local:clone [<name>]  # signs in or takes a backup
  2p  env:deploy|env:commit|env:clear-cache|connection:set|multidev:create|multidev:merge-to-dev|upstream:updates:apply|domain:add|site:create|wp|drush|remote:wp|remote:drush <name>  # changes an environment
  3   env:deploy *.live  # deploys to the live site
  3   connection:info|backup:get|site:team:add|lock:disable <name>  # shows credentials or grants access
  3d  multidev:delete|domain:remove|site:team:remove <name>  # deletes an environment, domain or member
  4d  env:wipe|env:clone-content|backup:restore|import:database|import:site <name>  # erases or overwrites an environment's data
  4d  site:delete <name>  # deletes the site
