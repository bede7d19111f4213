version: 1
program: payload
about: Migrations and generators of Payload CMS.
operations: |
  0   info|migrate:status  # shows versions or migrations
  1   generate:*|migrate:create [<name>]  # writes project files
  1p  migrate  # applies the pending migrations
  3d  migrate:down  # undoes the last migrations, dropping what they added
  4d  migrate:reset|migrate:refresh|migrate:fresh [--force-accept-warning]  # drops every table
