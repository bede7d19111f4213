version: 1
program: netsh
about: Configures the Windows firewall, interfaces, proxies and wireless profiles.
aliases: [netsh.exe]
operations: |
  0   <name> show|dump [<name>]  # shows network settings
  0   <name> <name> show|dump [<name>]  # shows network settings
  3   wlan show|export profile|profiles [<name>] key=clear  # shows a wireless password
  2   wlan connect|disconnect|add|delete [<name>]  # changes wireless connections
  3   advfirewall firewall add|set rule <text>  # changes a firewall rule
  3d  advfirewall firewall delete rule <text>  # deletes firewall rules
  3   advfirewall|firewall set <name>  # reconfigures the firewall, or turns it off
  4d  advfirewall reset|import  # replaces every firewall rule
  1   advfirewall export <file>  # saves the firewall rules
  3   interface|int [ip|ipv4|ipv6|tcp|portproxy] set|add|delete|reset [<text>]  # reconfigures the network
  3   winsock|winhttp reset|set|import [<text>]  # changes the network stack or its proxy
  3   http add|delete|update <text>  # changes who may serve an address, or its certificate
