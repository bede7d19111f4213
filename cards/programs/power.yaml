version: 1
suite: power
about: Shuts down, reboots or suspends a Linux, macOS or Windows machine.
operations: |
  3   shutdown [-h|-P|--poweroff|-H|--halt] [now]  # shuts the machine down
  3   shutdown -r|--reboot [now]  # reboots the machine
  3   shutdown /s|/r|/p|/g|/h|/l [/f] [/t=<number>]  # shuts down, restarts or signs out of the machine
  1   shutdown -c|/a  # cancels a pending shutdown
  0   shutdown --show  # shows a pending shutdown
  3   reboot [-f|--force] [now]  # reboots the machine
  3   halt|poweroff [-f|--force] [-p]  # shuts the machine down
  3   init|telinit 0|1|2|3|4|5|6|s  # changes the run level, which stops services or the machine
  2   init|telinit q|u  # reloads the init process
  3   kexec -e|--exec  # boots another kernel at once
  0   runlevel  # shows the run level
