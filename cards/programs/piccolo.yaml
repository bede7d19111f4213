version: 1
program: piccolo
about: Command line of the Piccolo ORM for Python.
dry_run: --preview
operations: |
  0   migrations check  # shows which migrations have run
  1   migrations|app|project|asgi new [--auto] [<name>]  # writes new files
  1   schema|shell|sql_shell|tester|playground generate|graph|run  # runs a local tool
  1p  migrations forwards <name>  # applies the pending migrations
  2p  migrations clean  # forgets migrations whose files are gone
  3d  migrations backwards <name>  # undoes migrations, dropping what they added
  4d  migrations backwards <name> all  # undoes all of an app's migrations, which drops its tables
  1p  fixtures dump|load [<file>]  # exports or loads rows
  2p  user create|change_password|change_permissions  # changes a login
