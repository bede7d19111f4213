version: 1
program: haproxy
about: Runs and checks the HAProxy load balancer.
options: -f=<file> -p=<file>
operations: |
  2p  [-D] [-W] [-db]  # starts the load balancer
  0   -c|-v|-vv  # checks the configuration or shows the build
  2p  -sf|-st=<number>  # replaces the running load balancer
