version: 1
program: bazel
about: Builds and tests a workspace with Bazel.
aliases: [bazelisk]
options: --config=<name> -c=<name> --output_base=<dir>
operations: |
  0   query|cquery|aquery|info|version|mod [<text>]  # shows the build graph
  1   build|test|coverage|fetch|sync|clean|shutdown [--expunge] [<name>]  # builds or tests the workspace
  1   run *:gazelle|*:buildifier|*:format  # formats or generates build files
  3   run *deploy|*publish|*:release|*.apply  # deploys or publishes a target
  4d  run *.delete|*:destroy  # deletes what a target deployed
