version: 1
program: ruby
about: The Ruby interpreter.
operations: |
  0   -c <file>  # checks a file's syntax
  1   [-I=<dir>] *_test.rb|*_spec.rb  # runs a test file
