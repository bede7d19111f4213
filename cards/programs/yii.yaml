version: 1
program: yii
about: Console of the Yii PHP framework.
launchers: [php]
options: --interactive=<number> --migrationPath=<dir> --db=<name>
operations: |
  0   help|migrate/history|migrate/new|cache|cache/index  # shows migrations or caches
  1   serve|migrate/create|gii/*|message|message/*|asset/* [<name>]  # writes project files or serves them
  1p  migrate|migrate/up|cache/flush*|queue/run|queue/listen  # migrates, clears caches or runs jobs
  2p  migrate/mark <version>  # changes the record of which migrations have run
  3d  migrate/down|migrate/redo|migrate/to [<number>]  # undoes migrations, dropping what they added
  4d  migrate/down|migrate/redo all  # undoes every migration, which drops every table
  4d  migrate/fresh  # drops every table, and migrates again
  3d  fixture|fixture/load|fixture/unload|queue/clear [<name>]  # empties the fixtures' tables or the queue
