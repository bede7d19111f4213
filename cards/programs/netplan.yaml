version: 1
program: netplan
about: Applies Ubuntu's network configuration.
options: --debug
operations: |
  0   get|status|info|ip [<name>]  # shows the network configuration
  1   generate  # renders the configuration without applying it
  2ap try [--timeout=<number>]  # applies the configuration for a trial
  3   apply  # reconfigures the network, which can cut the machine off
  3   set <pair>  # changes the network configuration
