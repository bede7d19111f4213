version: 1
program: nginx
about: Runs, tests and reloads the nginx web server.
aliases: [openresty]
options: -c=<file> -p=<dir> -g=<text> -q
operations: |
  2p    # starts the web server
  0   -t|-T|-v|-V  # checks or shows the configuration
  2p  -s=reload|reopen  # reloads the web server
  2ap -s=stop|quit  # stops the web server
