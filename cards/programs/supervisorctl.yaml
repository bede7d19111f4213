version: 1
program: supervisorctl
about: Controls the processes of Supervisor.
options: -c|--configuration=<file> -s|--serverurl=<url>
operations: |
  0   status|tail|maintail|pid|avail|version|reread [<name>]  # shows processes or their logs
  2p  start|stop|restart|signal|add|remove|update [<name>]  # starts, stops or restarts a process
  3   stop|restart all  # stops or restarts every process
  3   shutdown|reload  # stops the supervisor and every process
  2d  clear <name>  # empties a process's logs
