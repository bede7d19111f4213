version: 1
program: yoyo
about: Yoyo database migrations for Python.
options: -d|--database=<url> -c|--config=<file> -b|--batch -r|--revision=<id>
checked: "9.0.0"
operations: |
  0   list [<dir>]  # shows which migrations have run
  1   init|new [-m=<text>] [<dir>]  # writes new files
  1p  apply [<dir>]  # applies the pending migrations
  2p  mark|unmark|break-lock  # changes the record or the lock of the migrations
  3d  rollback|reapply|develop [<dir>]  # may undo migrations, dropping what they added
  4d  rollback|reapply -a|--all  # undoes every migration, which drops every table
