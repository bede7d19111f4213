version: 1
program: directus
about: Command line of the Directus data platform.
operations: |
  0   count <name>  # counts a collection's items
  1   start|init  # sets up or starts the server
  1p  bootstrap  # installs or migrates the database
  1p  database install|migrate:latest|migrate:up  # installs or migrates the database
  3d  database migrate:down  # undoes the last migration
  1   schema snapshot [--yes] [<file>]  # writes the schema to a file
  3d  schema apply [-y|--yes] <file>  # changes the schema to match a file, dropping collections and fields
  0   schema apply --dry-run <file>  # shows what would change
  3   users|roles create|passwd [--email=<email>]  # grants access or changes a password
