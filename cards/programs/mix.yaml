version: 1
program: mix
about: Build tool of Elixir, with Ecto migrations, Phoenix and Hex.
options: -r|--repo=<name> --quiet
operations: |
  0   help|deps|deps.tree|app.tree|xref|phx.routes|ecto.migrations|hex.info|hex.outdated|hex.search|hex.audit|credo|dialyzer|sobelow [<name>]  # inspects the project
  1   new|compile|test|format|gettext.*|clean|docs|release|setup|coveralls*|deps.*|assets.*|local.*|archive.install|escript.build|phx.new|phx.server|phx.gen.*|phx.digest*|ecto.gen.*|ecto.dump|hex.build [<file>]  # builds, tests or adds to the project
  1p  ecto.create|ecto.migrate|ecto.setup|ecto.load|ash.migrate|ash.setup  # creates or migrates the database
  3d  ecto.rollback|ash.rollback [-n|--step=<number>] [--to=<version>]  # undoes migrations, dropping what they added
  4d  ecto.rollback --all  # undoes every migration, which drops every table
  4d  ecto.drop|ecto.reset|ash.reset|ash.tear_down [--force] [--force-drop]  # drops the database
  3   hex.publish|hex.retire [--yes] [<package>]  # publishes or retires a release
  0   hex.publish --dry-run  # checks the package
  3   hex.owner add|remove|transfer <package>  # changes who controls a package
  1x  run [--no-halt]  # runs the project
  1p  run priv/repo/seeds.exs  # adds the seed data
  4d  do [<name>] [<name>] ecto.drop*|ecto.reset*  # drops the database
  1   deps.clean|deps.unlock [--unused] [--unlock] [--all] [<package>]  # removes fetched dependencies
