version: 1
program: gitlab-rake
about: Runs maintenance tasks of a self-managed GitLab server.
operations: |
  0   gitlab:check|gitlab:env:info|gitlab:*:check|gitlab:doctor:secrets|db:migrate:status  # checks the server
  2   gitlab:backup:create|cache:clear  # takes a backup, or clears the cache
  2ap db:migrate  # migrates the server's database
  3   gitlab:password:reset*|gitlab:two_factor:disable_for_all_users  # changes how users sign in
  3d  gitlab:cleanup:*  # deletes files that seem unused
  4d  gitlab:backup:restore|gitlab:setup|gitlab:db:drop_tables  # replaces or drops all the server's data
  0   gitlab:cleanup:* DRY_RUN=true  # shows which files would be deleted
