version: 1
program: goose
about: The goose tool for SQL and Go migrations.
options: -dir=<dir> -table=<name> -env=<file> -allow-missing
operations: |
  0   status|version|validate  # shows the state of the migrations
  1   create|fix|init [<name>]  # writes migration files
  1p  up|up-by-one|up-to [<version>]  # applies pending migrations
  3d  down|down-to|redo [<version>]  # undoes migrations, dropping what they added
  4d  down-to 0  # undoes every migration, which drops every table
  4d  reset  # undoes every migration, which drops every table
  0   postgres|mysql|sqlite3|mssql|clickhouse <url> status|version  # shows the state of the migrations
  1p  postgres|mysql|sqlite3|mssql|clickhouse <url> up|up-by-one|up-to  # applies pending migrations
  3d  postgres|mysql|sqlite3|mssql|clickhouse <url> down|down-to|redo  # undoes migrations, dropping what they added
  4d  postgres|mysql|sqlite3|mssql|clickhouse <url> down-to 0  # undoes every migration, which drops every table
  4d  postgres|mysql|sqlite3|mssql|clickhouse <url> reset  # undoes every migration, which drops every table
