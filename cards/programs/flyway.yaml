version: 1
program: flyway
about: Flyway database migrations.
options: -url=<url> -user=<user> -password=<name> -configFiles=<file> -locations=<dir> -schemas=<name> -environment=<env> -cleanDisabled=<name>
several: true
operations: |
  0   info|validate|check|diff|version|list-engines  # shows the state of the migrations
  1   init|add|generate|snapshot|prepare  # writes project files
  1p  migrate  # applies the pending migrations
  2p  baseline|repair|deploy  # changes the record of the migrations, or runs a script
  3d  undo  # undoes the last migration, dropping what it added
  4d  clean  # drops everything in the schemas
