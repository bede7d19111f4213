version: 1
program: setfacl
about: Changes files' access control lists.
options: -d|--default
dry_run: --test
checked: "2.3.1"
operations: |
  2   -m|--modify|-x|--remove|--set=<text> <file>  # changes who may use a file
  3   -R|--recursive -m|--modify|--set=<text> <dir>  # grants access to a whole folder
  2   -b|--remove-all|-k|--remove-default <file>  # removes a file's access list
  3d  -R|--recursive -b|--remove-all <dir>  # removes the access lists of a whole folder
  3   --restore=<file>  # replaces many files' permissions
