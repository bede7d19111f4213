version: 1
program: nmcli
about: Controls NetworkManager's connections and devices.
options: -t|--terse -f|--fields=<name> -g|--get-values=<name> -p|--pretty
operations: |
  0x  device|dev|d wifi [list|rescan]  # lists wireless networks
  3   -s|--show-secrets connection|con|c show|s <name>  # shows a connection's passwords
  3   device|dev|d wifi show-password  # shows the wireless password
  2p  connection|con|c up|reload|load [<name>]  # activates a connection
  2p  device|dev|d [wifi] connect|reapply <name>  # connects a device
  3   connection|con|c add|modify|mod|edit|import|clone <name>  # changes the network configuration
  3   connection|con|c|device|dev|d down|disconnect <name>  # drops a network connection
  3d  connection|con|c|device|dev|d delete <name>  # deletes a connection
  3   networking|radio [wifi|all] off  # turns networking off
  2   networking|radio [wifi|all] on  # turns networking on
  0x  [general|g|device|dev|d|connection|con|c|radio|networking|monitor] [--active]  # shows the network
  0   general|g|device|dev|d|connection|con|c status|show|s [--active] [<name>]  # shows the network
  3   general|g hostname <name>  # renames the machine
  3   device|dev|d wifi hotspot  # opens a wireless network
