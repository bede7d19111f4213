version: 1
suite: clock
about: Shows and sets the system and hardware clocks with hwclock, ntpdate and chronyc.
operations: |
  0   hwclock [-r|--show]  # shows the hardware clock
  3   hwclock -w|--systohc|-s|--hctosys|--set  # sets the hardware or system clock
  2p  ntpdate [-u] <host>  # sets the clock from a time server
  0   ntpdate -q <host>  # asks a time server
  0   ntpq -p  # lists time servers
  0   chronyc tracking|sources|sourcestats|activity [-v]  # shows the clock's accuracy
  2p  chronyc makestep|burst|online|offline  # steps the clock or changes its sources
