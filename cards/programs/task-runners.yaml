version: 1
suite: task-runners
about: Runs a project's tasks with Invoke, Fabric, Poe, Mage, Gulp or Grunt.
operations: |
  0x  inv|invoke|fab|mage -l|--list  # lists the tasks
  0x  gulp -T|--tasks  # lists the tasks
  1x  inv|invoke|poe|mage|gulp|grunt test|tests|lint|check|typecheck|build|format|fmt|docs|clean|dev|serve|watch|coverage|generate  # builds, tests or checks the project
  1p  inv|invoke|fab|poe|mage|gulp|grunt migrate|seed  # migrates or seeds the project's database
  4d  inv|invoke|fab|poe|mage|gulp|grunt db*reset|reset*db|db*drop|drop*db  # empties the database
  4d  inv|invoke|fab|poe|mage|gulp|grunt destroy|teardown  # tears down what the project has deployed
  3   inv|invoke|fab|poe|mage|gulp|grunt deploy|publish|release  # deploys or publishes the project
