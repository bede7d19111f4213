version: 1
program: perl
about: The Perl interpreter.
options: -I=<dir>
operations: |
  1   Makefile.PL|Build.PL  # configures the build
  1   t/*.t  # runs a test file
