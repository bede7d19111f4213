version: 1
program: lftp
about: Transfers and mirrors files over FTP and SFTP.
options: -u=<user> -p=<number>
operations: |
  2p  -e|-c=*put*|*mirror* [<host>]  # transfers files, over any of the same name
  3d  -e|-c=*mirror*--delete*|rm*|mrm*|*;*rm*-r* [<host>]  # deletes files on the server
