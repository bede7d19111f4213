version: 1
program: logrotate
about: Rotates, compresses and expires log files.
options: -v|--verbose -s|--state=<file>
dry_run: -d|--debug
checked: "3.21.0"
operations: |
  2   [-f|--force] <file>  # rotates logs and drops the oldest
