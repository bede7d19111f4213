version: 1
suite: init-scripts
about: Controls SysV init and OpenRC services with service, rc-service, update-rc.d and chkconfig.
operations: |
  0   service --status-all  # lists services
  0   service|rc-service|invoke-rc.d <name> status|configtest  # shows a service's state
  2p  service|rc-service|invoke-rc.d <name> start|restart|reload|force-reload|try-restart  # starts or restarts a service
  2ap service|rc-service|invoke-rc.d <name> stop  # stops a service
  3   service|rc-service ssh|sshd|networking|network|ufw|iptables|firewalld|auditd|apparmor|fail2ban stop  # stops remote access or a protection of the machine
  2p  update-rc.d|chkconfig <name> defaults|enable|on  # lets a service start with the machine
  3   update-rc.d|chkconfig [-f] <name> remove|disable|off  # keeps a service from starting again
  0   chkconfig --list [<name>]  # lists services
  0   rc-status [-a]  # lists services
  0   rc-update show  # lists services
  2p  rc-update add <name>  # lets a service start with the machine
  3   rc-update del|delete <name>  # keeps a service from starting again
