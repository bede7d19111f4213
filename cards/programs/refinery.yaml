version: 1
program: refinery
about: SQL migrations for Rust.
options: -c=<file> -e=<name> -p=<dir>
operations: |
  1   setup  # writes the configuration
  1p  migrate [-t=<version>]  # applies the pending migrations
