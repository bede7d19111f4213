version: 1
program: chattr
about: Sets file attributes such as immutable and append-only.
options: -V
operations: |
  2   [-R] +i|+a <file>  # locks files against change
  2a  [-R] -i|-a <file>  # removes files' protection against change
  1   [-R] +C|+c|+d <file>  # changes how files are stored
