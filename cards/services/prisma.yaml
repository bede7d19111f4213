version: 1
service: prisma
about: Runs Prisma migrations and manages Prisma Postgres databases.
operations: |
  0   migrate-status|introspect_database_schema|fetch_workspace_details projectCWD=<name>  # shows migrations or the schema
  1p  migrate-dev name=<name> projectCWD=<name>  # creates and applies a migration
  1   studio projectCWD=<name>  # opens the data browser
  4d  migrate-reset projectCWD=<name>  # drops all data and rebuilds the database
  2   create_prisma_postgres_database|create_prisma_postgres_backup|create_postgres_database name=<name>  # creates a database or a backup
  3   create_prisma_postgres_connection_string|create_postgres_connection_string databaseId=<id>  # creates and shows a connection string
  4d  delete_prisma_postgres_database|delete_postgres_database databaseId=<id>  # deletes the database
  0   list_*|get_*|search_*  # lists or shows records
  3d  delete_*  # deletes what it names
