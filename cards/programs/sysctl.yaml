version: 1
program: sysctl
about: Reads and sets kernel parameters.
options: -n -q -e
checked: "4.0.2"
operations: |
  0   [-a|--all] [<name>]  # shows kernel parameters
  3   [-w|--write] *=*  # changes a kernel parameter
  3   -p|--load|--system [<file>]  # applies kernel parameters from files
