version: 1
program: sftp
about: Transfers files in a session over SSH.
options: -i=<file> -P=<number> -o=<pair> -F=<file> -J=<host> -r -q
checked: "9.2p1"
operations: |
  2p  -b=<file> <host>  # runs a batch of transfers and deletions
  1x  *:* [<dir>]  # downloads a file
