version: 1
program: ufw
about: Manages Ubuntu's uncomplicated firewall.
options: --force
dry_run: --dry-run
checked: "0.36.2"
operations: |
  0   status|show|version [verbose|numbered]  # shows the firewall
  0   app list|info [<name>]  # shows application profiles
  3   allow|limit|route|insert|prepend <number>  # changes what traffic the firewall lets in
  3   deny|reject <number>  # blocks traffic
  3d  delete <number>  # deletes a firewall rule
  3   enable  # turns the firewall on, which can cut off remote access
  3   disable  # turns the firewall off
  3   default allow|deny|reject [incoming|outgoing]  # changes what happens to all unmatched traffic
  4d  reset  # turns the firewall off and deletes every rule
  2p  reload|logging [<name>]  # reloads the firewall or changes its logging
