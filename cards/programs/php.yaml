version: 1
program: php
about: The PHP interpreter.
options: -d=<pair>
operations: |
  0   -l|--syntax-check <file>  # checks a file's syntax
  0   -m|--modules|--ini  # shows the setup
  1   -S=localhost:*|127.0.0.1:* [-t=<dir>]  # serves the project on this machine
  2   -S=0.0.0.0:* [-t=<dir>]  # serves the project to the network
