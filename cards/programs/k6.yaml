version: 1
program: k6
about: Runs load tests.
options: -e|--env=<pair> -u|--vus=<number> -d|--duration=<name>
operations: |
  0   inspect|version [<file>]  # shows a test's settings
  1   new|archive [<file>]  # writes a test or its archive
  1p  run <file>  # puts a service under load
  2p  cloud <file>  # puts a service under load from the cloud
