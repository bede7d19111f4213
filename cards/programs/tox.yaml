version: 1
program: tox
about: Runs a Python project's tests in several environments.
options: -c|--conf=<file> -q -r|--recreate
operations: |
  0   list|l|config|c  # lists the environments
  0   -l|-a|--listenvs  # lists the environments
  1   [run|r|p|run-parallel] -e=py*|3.*|lint|type|typing|mypy|docs|format|flake8|test*|coverage  # runs the project's tests or checks
  3   [run|r] -e=publish|release|upload|deploy  # publishes the project
  1   [-p|--parallel]  # runs the project's tests and checks
