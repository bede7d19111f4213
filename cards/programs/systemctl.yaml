version: 1
program: systemctl
about: Starts, stops, enables and inspects systemd services and units.
options: -H|--host=<host> -M|--machine=<name> --no-pager -q|--quiet -l|--full -t|--type=<name> --state=<name> -p|--property=<name> -n|--lines=<number> -o|--output=<name> --no-block --no-legend --system --root=<dir>
operations: |
  0   [--failed] [-a|--all] [--user]  # lists units
  0   status|show|cat|help|is-active|is-enabled|is-failed|is-system-running|get-default|show-environment|whoami [--user] [<name>]  # shows the state of units
  0   list-units|list-unit-files|list-timers|list-sockets|list-jobs|list-dependencies|list-machines|list-paths|list-automounts [-a|--all] [--user] [<name>]  # lists units
  2p  start <name>  # starts a service
  2p  restart|try-restart|condrestart|reload|force-reload|reload-or-restart|try-reload-or-restart <name>  # restarts or reloads a service
  2ap stop|kill|freeze <name>  # stops a service
  3   stop|kill|disable|mask [--now] ssh|sshd|ssh.*|sshd.*|networking|NetworkManager|systemd-networkd  # cuts off remote access to the machine
  3   stop|kill|disable|mask [--now] firewalld*|ufw*|nftables*|iptables*|apparmor*|auditd*|fail2ban*|rsyslog*  # turns off a service that protects or audits the machine
  2p  enable|reenable|unmask|preset|link|thaw|add-wants|add-requires [--now] <name>  # lets a service start with the machine
  3   disable|mask [--now] <name>  # keeps a service from starting again
  1   --user start|restart|reload|stop|enable|disable|mask|unmask [--now] <name>  # controls one of the user's own services
  1   daemon-reload|reset-failed [--user] [<name>]  # rereads unit files or clears failure marks
  2   daemon-reexec|cancel|log-level|log-target|service-log-level [<name>]  # adjusts the service manager
  2p  set-environment|unset-environment|import-environment [<pair>]  # changes the environment of services
  3   edit|revert|set-property|set-default|preset-all|bind|mount-image [--full] [<name>]  # changes the system's service configuration
  3d  clean [--what=<name>] <name>  # deletes a service's cache, state or logs
  3   reboot|soft-reboot|kexec|poweroff|halt|exit [-f|--force]  # reboots or shuts down the machine
  3   suspend|hibernate|hybrid-sleep|suspend-then-hibernate|sleep  # puts the machine to sleep
  3   isolate|rescue|emergency|default|switch-root [<name>]  # stops every service outside the chosen target
  3   show -p|--property=Environment <name>  # shows a service's variables, which hold secrets
