version: 1
program: fail2ban-client
about: Controls fail2ban's jails and bans.
checked: "1.0.2"
operations: |
  0   status|ping|version|get|banned [<name>]  # shows jails and bans
  2p  start|reload|restart [<name>]  # starts or reloads jails
  3   stop [<name>]  # stops blocking attackers
  2   set <name> banip|unbanip <host>  # bans or unbans an address
  3   set <name> addignoreip|delignoreip|bantime|maxretry|findtime <text>  # changes whom a jail bans
  2   unban <host>  # lifts a ban
  3   unban --all  # lifts every ban
