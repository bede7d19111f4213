version: 1
program: tsh
about: Connects to servers, clusters and databases through Teleport.
options: --proxy=<host> --user=<user> --cluster=<env> -i|--identity=<file>
operations: |
  0   status|ls|clusters|version|env|config [<name>]  # shows the session and servers
  0   kube|db|apps|app|request|recordings|sessions ls|show|search [<name>]  # lists resources
  1   [kube|db|apps|app] login|logout [<name>]  # signs in or out
  1   proxy|play [<name>]  # opens a tunnel or plays a recording
  2p  ssh|scp|join <name>  # connects to a server
  2p  db|kube connect|exec <name>  # connects to a database or pod
  2   request create|new  # asks for access
  3   request review <id>  # grants or refuses access
  3   login -o|--out=<file>  # writes credentials to a file
