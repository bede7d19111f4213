version: 1
program: medusa
about: Command line of the Medusa commerce platform.
operations: |
  1   new|develop|start|build|telemetry|db:generate|plugin:* [<name>]  # builds, runs or adds to the project
  1p  db:setup|db:create|db:migrate|db:sync-links|seed  # creates, migrates or seeds the database
  3d  db:migrate|db:sync-links --execute-all-links|--execute-all  # changes link tables, dropping those no longer defined
  1p  migrations run|show  # shows or applies the pending migrations
  3d  migrations revert  # undoes the last migration
  3d  db:rollback <name>  # undoes a module's last migration
  2p  user [-e|--email=<email>] [-p|--password=<name>]  # creates an administrator
