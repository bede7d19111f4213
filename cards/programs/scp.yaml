version: 1
program: scp
about: Copies files to and from other machines over SSH.
options: -i=<file> -P=<number> -o=<pair> -F=<file> -J=<host> -r -p -q -C -v
checked: "9.2p1"
operations: |
  1   *:* <dir>  # downloads files
  2p  <file> *:*  # uploads files, over any of the same name
  3   <file> *:/etc/*|*:*authorized_keys  # overwrites another machine's configuration or access list
  4   *id_rsa|*id_ed25519|*.aws/credentials|*.aws|*.ssh|*.ssh/ [<file>] *:*  # sends credentials to another machine
  3   *:*.env|*:*.env.*|*:*/private/*|*:*.key|*:*.pem|*:*/.ssh* <dir>  # fetches secrets from another machine
