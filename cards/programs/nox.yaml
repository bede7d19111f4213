version: 1
program: nox
about: Runs a Python project's sessions.
options: -f|--noxfile=<file> -p|--python=<version> -r -R
operations: |
  0   -l|--list  # lists the sessions
  1   -s|-e|--session|--sessions=test*|lint|mypy|typecheck|docs|format|coverage|build  # runs the project's tests or checks
  3   -s|-e|--session|--sessions=publish|release|upload|deploy  # publishes the project
  1     # runs the project's tests and checks
