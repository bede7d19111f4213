version: 1
program: django-admin
about: Management commands of the Django web framework and django-extensions.
aliases: [manage.py, django]
launchers: [python]
options: --settings=<env> --pythonpath=<dir> --database=<env> -v|--verbosity=<number> --noinput|--no-input --traceback
dry_run: --dry-run
checked: "5.2.20"
operations: |
  0   check|showmigrations|sqlmigrate|sqlflush|sqlsequencereset|inspectdb|findstatic|version|help|show_urls|sqldiff|list_model_info|validate_templates|notes [--deploy] [<name>]  # inspects the project
  1   runserver|runserver_plus|test|testserver [--keepdb] [--parallel] [<name>]  # runs the project or its tests
  1   startproject|startapp|makemigrations|squashmigrations|optimizemigration|makemessages|compilemessages|collectstatic|graph_models|clean_pyc|generate_secret_key [--check] [<name>]  # writes project files
  1   dumpdata [-o|--output=<file>] [--indent=<number>] [<name>]  # exports rows
  1p  migrate [--run-syncdb] [<name>]  # applies the pending migrations
  0   migrate --plan|--check [<name>]  # shows the pending migrations
  2p  migrate --fake|--fake-initial|--prune [<name>]  # changes the record of which migrations have run
  2p  migrate --fake <name> zero  # marks an app's migrations as not applied
  4d  migrate <name> zero  # undoes all of an app's migrations, which drops its tables
  1p  loaddata|createcachetable [<file>]  # loads fixtures or creates the cache table
  1p  clearsessions|clear_cache  # removes expired sessions or cached values
  2ap createsuperuser|changepassword [--username=<user>] [<user>]  # creates an administrator or changes a password
  2p  sendtestemail [<email>]  # sends a test message
  3   diffsettings|print_settings|sqldsn  # shows settings, with the secret key and database password
  3d  remove_stale_contenttypes  # deletes old content types and the rows that depend on them
  3d  syncdata <file>  # deletes the rows that are not in the fixture
  3d  drop_test_database  # drops the test database
  4d  set_fake_passwords|set_fake_emails  # overwrites every user's password or address
  4d  flush  # deletes every row of every table
  4d  reset_db|reset_schema [-c|--close-sessions]  # drops the database, and creates it empty
  2ap migrate <name> 0*  # moves an app to a migration, which undoes the later ones
  3   drf_create_token <user>  # shows a user's access token
  3   dumpdata auth|auth.user|authtoken*  # exports password hashes or tokens
  3d  clear_index|rebuild_index|delete_squashed_migrations  # empties the search index, or deletes migrations
  1   runserver|runserver_plus 0.0.0.0:8000|0.0.0.0:8080|0:8000|127.0.0.1:8000 [--noreload]  # runs the development server
