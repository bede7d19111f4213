version: 1
suite: at
about: Schedules one-off jobs with at and batch.
checked: "3.2.5"
operations: |
  2a  at [-f=<file>] [-m] <text>  # schedules a command to run later
  2a  batch [-f=<file>]  # schedules a command to run when the machine is idle
  0   atq  # lists pending jobs
  0   at -l|-c <number>  # shows pending jobs
  0   at -l|-c  # shows pending jobs
  2d  atrm <number>  # deletes a pending job
  2d  at -r|-d <number>  # deletes a pending job
