version: 1
program: rsync
about: Copies and mirrors files locally or over SSH.
options: -a|--archive -v|--verbose -z|--compress -r|--recursive -P --progress -e|--rsh=<text> --exclude=<text> --include=<text> --exclude-from=<file> -h|--human-readable -u|--update -c|--checksum -q|--quiet -t -p -l -H -A -X -i --partial --stats --info=<name>
dry_run: -n|--dry-run --list-only
checked: "3.5.0"
operations: |
  1x  <dir> <dir>  # copies files
  2p  <dir> *:*  # copies files to another machine
  3d  --delete|--del|--delete-before|--delete-during|--delete-delay|--delete-after|--delete-excluded <dir> <dir>  # makes the destination match, deleting its other files
  2ap --remove-source-files <dir> <dir>  # moves files, and removes them from the source
  1x  --delete|--del <dir> /tmp/*|dist/|build/*|./dist/|./build/*|.cache/*|node_modules/  # makes a disposable folder match another
  3   *:*.env|*:*.env.*|*:*/private/*|*:*.key|*:*.pem|*:*/.ssh* <dir>  # fetches secrets from another machine
  4   *.ssh|*.ssh/|*.aws|*.aws/|*id_rsa|*id_ed25519|*.aws/credentials [<dir>] *:*  # sends credentials to another machine
  3   <dir> /etc/*|*:/etc/*  # overwrites a machine's configuration
  0   --list-only <dir>  # lists files
