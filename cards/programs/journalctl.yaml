version: 1
program: journalctl
about: Reads and trims the systemd journal's logs.
options: -u|--unit=<name> -n|--lines=<number> -S|--since=<text> -U|--until=<text> -p|--priority=<name> -o|--output=<name> -g|--grep=<text> -t|--identifier=<name> -D|--directory=<dir> --no-pager --user -a|--all -q|--quiet -l -m|--merge --utc --system -1 -2 --no-hostname --no-tail
checked: "252"
operations: |
  0   [-f|--follow] [-x] [-e] [-b|--boot] [-k|--dmesg] [-r|--reverse] [--disk-usage] [--list-boots] [--verify] [<pair>]  # shows logs
  1   --rotate|--flush|--sync  # starts new journal files or writes them out
  3d  --vacuum-time|--vacuum-size|--vacuum-files=<number> [--rotate]  # deletes older system logs
  4d  --vacuum-time=1s|0|0s|1|1m [--rotate]  # deletes all the archived system logs
