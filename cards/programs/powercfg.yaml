version: 1
program: powercfg
about: Shows and changes Windows power plans.
aliases: [powercfg.exe]
operations: |
  0   /list|/l|/query|/q|/getactivescheme|/a|/requests|/lastwake  # shows power settings
  1   /batteryreport|/energy|/sleepstudy  # writes a power report
  2   /setactive|/s|/change|/x|/hibernate|/h <text>  # changes a power setting
  2d  /delete|/d|/restoredefaultschemes [<id>]  # deletes power plans
