version: 1
program: cake
about: Console of the CakePHP framework.
launchers: [php]
options: -c|--connection=<name> -p|--plugin=<name>
dry_run: --dry-run
operations: |
  0   routes|version  # shows routes or the version
  1   bake|server|i18n|plugin|cache|schema_cache [<name>]  # writes project files or clears caches
  0   migrations status  # shows which migrations have run
  1p  migrations migrate|seed|dump|create|mark_migrated  # migrates or seeds the database
  3d  migrations rollback [-t|--target=<version>]  # undoes migrations, dropping what they added
  4d  migrations rollback -t|--target=0  # undoes every migration, which drops every table
