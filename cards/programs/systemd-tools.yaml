version: 1
suite: systemd-tools
about: Manages logins, host name, clock, locale and DNS with loginctl, hostnamectl, timedatectl, localectl and resolvectl.
options: --no-pager -H|--host=<host>
operations: |
  0x  loginctl|hostnamectl|timedatectl|localectl|resolvectl|networkctl|coredumpctl [status]  # shows the current state
  0   loginctl|timedatectl|localectl|networkctl|coredumpctl list|list-*|show|show-*|*-status|info [<name>]  # lists or shows settings and sessions
  2   loginctl enable-linger|disable-linger|lock-session|lock-sessions|activate [<user>]  # changes or locks a login session
  3   loginctl terminate-session|terminate-user|terminate-seat|kill-session|kill-user <user>  # ends a user's sessions and their processes
  3   loginctl unlock-session|unlock-sessions [<id>]  # unlocks a screen without its password
  3   hostnamectl set-hostname|hostname <host>  # renames the machine
  3   timedatectl set-time|set-timezone|set-ntp|set-local-rtc <text>  # changes the system's clock settings
  3   localectl set-locale|set-keymap|set-x11-keymap <pair>  # changes the system's language or keyboard
  0   resolvectl query|statistics [<host>]  # looks up names
  1   resolvectl flush-caches  # empties the DNS cache
  3   resolvectl dns|domain <name> <host>  # changes where the machine looks up names
  3   networkctl down|delete|reconfigure|reload [<name>]  # takes down or reconfigures network links
  0   systemd-analyze [blame|critical-chain|verify|security|time|calendar] [<name>]  # analyses boot time and units
  2p  systemd-run [--user] [--scope] [--unit=<name>] <name>  # runs a command as a service
  0   loginctl|resolvectl|networkctl status <name>  # shows the current state
