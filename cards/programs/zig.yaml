version: 1
program: zig
about: Builds and tests Zig programs.
operations: |
  0   version|env|targets|ast-check  # shows the setup
  1   build|build-exe|build-lib|build-obj|test|fmt|init|fetch|cc|c++|translate-c [<file>]  # builds, tests or formats the project
