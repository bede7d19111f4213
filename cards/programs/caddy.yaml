version: 1
program: caddy
about: Runs and reloads the Caddy web server.
options: -c|--config=<file> --adapter=<name>
operations: |
  0   validate|adapt|version|list-modules|build-info|hash-password  # checks or shows the configuration
  1   fmt [--overwrite] [<file>]  # formats a Caddyfile
  1p  run|start|file-server|reverse-proxy|respond  # starts a web server
  2p  reload  # loads a new configuration
  2p  stop  # stops the web server
  3   trust  # makes the machine trust Caddy's certificate authority
  2   untrust|upgrade|add-package|remove-package  # changes the Caddy installation
  3   storage export  # copies out certificates and private keys
