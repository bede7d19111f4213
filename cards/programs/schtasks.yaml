version: 1
program: schtasks
about: Creates, runs and deletes Windows scheduled tasks.
aliases: [schtasks.exe]
options: /tn=<name> /tr=<text> /sc=<name> /st=<text> /fo=<name> /s=<host> /ru=<user> /f /v
operations: |
  0   [/query]  # lists scheduled tasks
  3   /create  # schedules a program to run by itself
  3   /change [/enable] [/disable]  # changes a scheduled task
  2p  /run|/end  # starts or stops a task
  3d  /delete  # deletes a scheduled task
