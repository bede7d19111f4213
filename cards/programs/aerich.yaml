version: 1
program: aerich
about: Database migrations for Tortoise ORM.
options: -c|--config=<file> --app=<name>
operations: |
  0   history|heads|inspectdb  # shows migrations or tables
  1   init|migrate|init-migrations [--name=<name>]  # writes migration files
  1p  init-db|upgrade [--fake]  # applies the pending migrations
  3d  downgrade [-v|--version=<number>] [-d|--delete] [--yes]  # undoes migrations, dropping what they added
