version: 1
program: dnscontrol
about: Keeps DNS zones in line with a configuration file.
options: --domains=<host> --config=<file> --creds=<file>
operations: |
  0   preview|check|get-zones|check-creds|print-ir|version [<name>]  # shows what would change
  1   fmt|write-types  # formats the configuration
  3d  push  # changes live DNS records, and deletes those that the file lacks
