version: 1
program: node
about: The Node.js runtime.
aliases: [nodejs]
operations: |
  0   -v  # shows the version
  0   -c|--check <file>  # checks a file's syntax
  1   --test [<file>]  # runs the project's tests
  1   --run=test|build|lint|dev|format|typecheck  # builds, tests or checks the project
  3   --run=deploy|publish|release  # deploys or publishes the project
  3   --inspect|--inspect-brk=0.0.0.0|0.0.0.0:* [<file>]  # lets anyone on the network run code through the debugger
