version: 1
program: open
about: Opens files, addresses and apps on macOS.
options: -g -n -W -R -e -t
operations: |
  1   [-a=<name>] [-b=<name>] [<file>]  # opens a file, an address or an app
