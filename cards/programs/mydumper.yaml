version: 1
suite: mydumper
about: Parallel dumps and restores of MySQL.
options: -h|--host=<host> -u|--user=<user> -p|--password=<name> -B|--database=<name> -t|--threads=<number>
operations: |
  1   mydumper [-o|--outputdir=<dir>]  # writes a dump
  2p  myloader [-d|--directory=<dir>]  # loads a dump
  4d  myloader -o|--overwrite-tables [-d|--directory=<dir>]  # drops the tables, and replaces them with a dump
