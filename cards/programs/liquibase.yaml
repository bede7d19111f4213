version: 1
program: liquibase
about: Liquibase database changelogs and migrations.
options: --url=<url> --username=<user> --password=<name> --changelog-file|--changeLogFile=<file> --defaults-file|--defaultsFile=<file> --contexts=<env>
operations: |
  0   status|history|validate|diff|snapshot|list-locks|listLocks|tag-exists|unexpected-changesets|update*sql|rollback*sql|future-rollback*|changelog-sync*sql  # shows changes without making them
  1   init|generate-changelog|generateChangeLog|diff-changelog|diffChangeLog|db-doc  # writes project files
  1p  update|update-count|updateCount|update-to-tag|updateToTag|tag [<name>]  # applies pending changes or tags them
  2p  changelog-sync|changelogSync|clear-checksums|clearCheckSums|release-locks|releaseLocks|mark-next-changeset-ran|changelog-sync-to-tag  # changes the record of the changes
  3d  rollback|rollback-count|rollbackCount|rollback-to-date|rollbackToDate|rollback-one-changeset|rollback-one-update|update-testing-rollback [<name>]  # undoes changes, dropping what they added
  4d  drop-all|dropAll [--force]  # drops everything in the database
